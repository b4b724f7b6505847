// Undo and Redo for a step that left a way back.
import { api, INLINE } from "@/app/api";
import { Button } from "@/ui/Button";
import { Confirm } from "@/ui/Dialog";
import { toast } from "@/ui/Toasts";
import { t } from "@/ui/text";
import type { Step } from "./status";

export function UndoButton({ step }: { step: Step }) {
  const { mutate, reset, isPending, error, variables } = api.useMutation(
    "put",
    "/api/chat/steps/{step}/undone",
    {
      ...INLINE,
      onError({ status, message }, { body }) {
        if (message && (status !== 409 || body.anyway)) toast({ text: message, bad: true });
      },
    },
  );
  if (!step.undo) return null;

  const action = step.undone ? t("Redo") : t("Undo");
  const send = (anyway: boolean) =>
    mutate({ params: { path: { step: step.id } }, body: { undone: !step.undone, anyway } });
  return (
    <>
      <Button
        aria-label={t("{{action}}: {{step}}", { action, step: step.title })}
        aria-disabled={isPending}
        onClick={() => isPending || send(false)}
      >
        {action}
      </Button>
      {error?.status === 409 && !variables?.body.anyway && (
        <Confirm
          title={t("There are newer changes")}
          action={step.undone ? t("Redo anyway") : t("Undo anyway")}
          onConfirm={() => send(true)}
          onClose={reset}
        >
          {error.message}
        </Confirm>
      )}
    </>
  );
}
