// Saves one setting, and offers Undo.
import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { type ApiError, client, INLINE } from "@/app/api";
import { toast } from "@/ui/Toasts";
import { t } from "@/ui/text";
import type { Setting } from "./Control";

const PATH = "/api/settings/{key}";

/** `change` with a value of undefined puts the setting back to its default. */
export function useSave(setting: Setting) {
  const params = { path: { key: setting.key } };
  const title = t(setting.title);
  const keepalive = useRef(false);
  const save = useMutation<unknown, ApiError, Setting["value"] | undefined>({
    ...INLINE,
    gcTime: 0, // the value may be a secret
    mutationKey: ["put", PATH],
    mutationFn: (value) =>
      value === undefined
        ? client.DELETE(PATH, { params, keepalive: keepalive.current })
        : client.PUT(PATH, { params, body: { value }, keepalive: keepalive.current }),
  });

  const shown = useRef(false);
  useEffect(() => {
    shown.current = true;
    return () => {
      shown.current = false;
    };
  }, []);

  function complain({ message }: Error) {
    if (message && !shown.current) toast({ text: message, bad: true });
  }

  function change(value: Setting["value"] | undefined, closing = false) {
    keepalive.current = closing;
    const before = setting.chosen ? setting.value : undefined;
    const text = setting.restart
      ? t("{{title}} saved. It applies when Kith next starts.", { title })
      : t("{{title}} saved", { title });
    const undo = () => save.mutateAsync(before).catch(complain);
    // A secret cannot be read, and so cannot be put back.
    const secret = { text: value === undefined ? t("{{title}} removed", { title }) : text };
    const news = setting.kind === "secret" ? secret : { text, undo };
    // Not mutate's own callbacks: leaving a box by a link saves it, and the row is gone by then.
    save.mutateAsync(value).then(() => toast(news), complain);
  }

  return { save, change };
}
