// Deletes a conversation with its draft, and leaves its page if that is the one shown.
import { navigate } from "wouter/use-browser-location";
import { api } from "@/app/api";
import { draftOf } from "./drafts";

export function useDelete(conversation: string): () => void {
  const { mutate } = api.useMutation("delete", "/api/chat/conversations/{conversation}", {
    onSuccess() {
      draftOf(conversation).set("");
      if (location.pathname === `/c/${conversation}`) navigate("/", { replace: true });
    },
  });
  return () => mutate({ params: { path: { conversation } } });
}
