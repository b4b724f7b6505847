// Changes a conversation's title, pin, tags, project or archiving, and offers Undo.
import { api, INLINE, type Schemas } from "@/app/api";
import { toast } from "@/ui/Toasts";

const PATH = "/api/chat/conversations/{conversation}";

type Filing = Schemas["Filing"];

/** With `onDone`, as in a dialog, a failure is left in `error` and is no toast. */
export function useFiling(conversation: Schemas["Conversation"], onDone?: () => void) {
  const params = { path: { conversation: conversation.id } };
  const change = api.useMutation("patch", PATH, onDone && INLINE);
  const undo = api.useMutation("patch", PATH);

  function file(body: Filing, text: string) {
    const keys = Object.keys(body) as (keyof Filing)[];
    const before = Object.fromEntries(keys.map((key) => [key, conversation[key]]));
    // Not mutate's own callbacks: the change may take this row out of its list.
    change.mutateAsync({ params, body }).then(
      () => {
        onDone?.();
        toast({ text, undo: () => undo.mutate({ params, body: before }) });
      },
      () => {}, // it is shown already
    );
  }

  return { file, error: change.error?.message };
}
