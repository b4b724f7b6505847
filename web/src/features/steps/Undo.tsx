// Undo and Redo for a step that left a way back.
import { api, INLINE } from "@/app/api";
import { client } from "@/app/api/client";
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
          title={t("This would undo other changes too")}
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

/** For a turn that made several changes: the newest first, stopping at one that has a conflict. */
export function UndoAll({ steps }: { steps: Step[] }) {
  const left = steps.filter(({ undo, undone }) => undo && !undone);
  if (left.length < 2) return null;

  async function undoAll() {
    for (const { id } of left.toReversed()) {
      const body = { undone: true, anyway: false };
      await client.PUT("/api/chat/steps/{step}/undone", { params: { path: { step: id } }, body });
    }
  }
  return (
    <div>
      <Button onClick={() => undoAll().catch(({ message }) => toast({ text: message, bad: true }))}>
        {t("Undo all {{changes}} changes", { changes: left.length })}
      </Button>
    </div>
  );
}
