// Sends what is in the message box, and takes it out of the box once the server has stored it.
import { useMutation } from "@tanstack/react-query";
import { navigate } from "wouter/use-browser-location";
import { type ApiError, client, INLINE, type Schemas } from "@/app/api";
import { wordsForAnother } from "@/features/help";
import type { Store } from "@/ui/store";
import { draftOf } from "./drafts";

const PATH = "/api/chat/turns";

type Target = Partial<Schemas["NewTurn"]>;

export function useSend(draft: Store<string>, target: Target) {
  /** Whatever was typed while the message was on its way stays in the box. */
  function takeOut(text: string): string {
    const typed = draft.get();
    draft.set("");
    return typed.startsWith(text) ? typed.slice(text.length) : typed;
  }

  return useMutation<void, ApiError, string>({
    ...INLINE,
    mutationKey: ["post", PATH],
    async mutationFn(text) {
      const words = await wordsForAnother(text);
      const to = words === undefined ? target : await anotherLike(target);
      if (words === "") {
        draft.set(takeOut(text));
        return navigate(startOf(to));
      }

      const body = { ...to, text: words ?? text, fetch_model: false };
      const { data: started } = await client.POST(PATH, { body });
      if (!started) return;
      draftOf(started.conversation).set(takeOut(text));
      if (!to.conversation) navigate(`/c/${started.conversation}`);
    },
  });
}

/** A conversation that has not begun, as private as this one and in the same project. */
async function anotherLike({ conversation, ...kind }: Target): Promise<Target> {
  if (!conversation) return kind;
  const { data } = await client.GET("/api/chat/conversations/{conversation}", {
    params: { path: { conversation } },
  });
  return { private: data?.private, off_record: data?.off_record, project: data?.project };
}

function startOf(kind: Target): string {
  const modes = (["private", "off_record"] as const).filter((mode) => kind[mode]);
  if (modes.length > 0) return `/?${modes.map((mode) => `${mode}=1`).join("&")}`;
  return kind.project ? `/projects/${kind.project}` : "/";
}
