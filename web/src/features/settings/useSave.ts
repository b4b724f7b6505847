// Saves one setting, and offers Undo.
import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { client, INLINE } from "@/app/api";
import { toast } from "@/ui/Toasts";
import { t } from "@/ui/text";
import type { Setting } from "./Control";

const PATH = "/api/settings/{key}";

/** `change` with a value of undefined puts the setting back to its default. */
export function useSave(setting: Setting) {
  const params = { path: { key: setting.key } };
  const title = t(setting.title);
  const save = useMutation({
    ...INLINE,
    mutationKey: ["put", PATH],
    mutationFn: (value: Setting["value"] | undefined) =>
      value === undefined
        ? client.DELETE(PATH, { params })
        : client.PUT(PATH, { params, body: { value } }),
  });

  const shown = useRef(false);
  useEffect(() => {
    shown.current = true;
    return () => {
      shown.current = false;
    };
  }, []);

  function complain({ message }: Error) {
    if (!shown.current) toast({ text: message, bad: true });
  }

  function change(value: Setting["value"] | undefined) {
    const before = setting.chosen ? setting.value : undefined;
    const text = setting.restart
      ? t("{{title}} saved. It applies when Kith next starts.", { title })
      : t("{{title}} saved", { title });
    const undo = () => save.mutateAsync(before).catch(complain);
    // Not mutate's own callbacks: leaving a box by a link saves it, and the row is gone by then.
    save.mutateAsync(value).then(() => toast({ text, undo }), complain);
  }

  return { save, change };
}
