// Follows one conversation live, and fetches its earlier entries on request.
import { useMutation } from "@tanstack/react-query";
import { createContext, useEffect, useState } from "react";
import { client, INLINE } from "@/app/api";
import { watch } from "@/app/events";
import { type Change, fold, UNLOADED } from "./thread";

const GATHER = 40; // ms; a fast model writes far more often than is worth drawing

/** The conversation on the screen, for the parts of the side panel. */
export const CurrentThread = createContext(UNLOADED);

export function useThread(conversation: string) {
  const [thread, setThread] = useState(UNLOADED);

  useEffect(() => {
    const gathered: Change[] = [];
    function draw() {
      const changes = gathered.splice(0);
      setThread((before) => changes.reduce(fold, before));
    }
    return watch({
      conversation,
      onEvent: (event) => gathered.push(event) === 1 && setTimeout(draw, GATHER),
      onMissing: () => setThread({ ...UNLOADED, state: "missing" }),
    });
  }, [conversation]);

  const earlier = useMutation({
    ...INLINE,
    async mutationFn() {
      const { data } = await client.GET("/api/chat/conversations/{conversation}/entries", {
        params: { path: { conversation }, query: { before: thread.entries[0]?.id } },
      });
      if (data) setThread((before) => fold(before, { type: "earlier", ...data }));
    },
  });

  return { thread, earlier };
}
