// What a button sends for the person: a message, or another version of a turn.
import { api } from "@/app/api";
import { focusComposer } from "./Composer";
import { dropLinkedEntry } from "./useWanted";

export function useSay(conversation: string) {
  const { mutate, isPending } = api.useMutation("post", "/api/chat/turns", {
    onSuccess: focusComposer, // the button is about to go
  });
  return {
    isPending,
    run: (text: string) => mutate({ body: { text, conversation, fetch_model: false } }),
  };
}

export function useNewVersion(turn: number) {
  const { mutate, isPending } = api.useMutation("post", "/api/chat/turns/{turn}/versions", {
    onSuccess() {
      dropLinkedEntry();
      focusComposer();
    },
  });
  function run(changes: { text?: string; model?: string } = {}) {
    if (!isPending)
      mutate({ params: { path: { turn } }, body: { ...changes, fetch_model: false } });
  }
  return { isPending, run };
}
