// Follows one conversation live, and fetches its other entries on request.
import {
  createContext,
  startTransition,
  useEffect,
  useMemo,
  useState,
  useSyncExternalStore,
} from "react";
import { client } from "@/app/api";
import { type Event, watch } from "@/app/events";
import { createStore } from "@/ui/store";
import { activityOf, type Change, fold, type Reply, type Thread, UNLOADED } from "./thread";

const GATHER = 40; // ms; a fast model writes far more often than is worth drawing
const AFTER_HIT = 20; // at most so many entries follow the one jumped to, in its first page
const ENTRIES = "/api/chat/conversations/{conversation}/entries";

/** The conversation on the screen, for the parts of the side panel. */
export const CurrentThread = createContext(UNLOADED);

/** The reply being written. It is kept out of the thread, so that a new word redraws only it. */
const growing = createStore<Reply | null>(null);

function grow(reply: Reply | null, event: Event): Reply | null {
  if (event.type === "snapshot") return null;
  if (event.type === "saved" && event.entry.kind === "reply" && event.entry.state === "writing")
    return event.entry;
  if (event.type !== "written" || event.entry !== reply?.id) return reply;
  return { ...reply, [event.part]: reply[event.part] + event.text };
}

/** The reply with all its words so far. */
export function useWords(reply: Reply): Reply {
  return useSyncExternalStore(growing.subscribe, () => {
    const newest = growing.get();
    return reply.state === "writing" && newest?.id === reply.id ? newest : reply;
  });
}

/** The id of the reply being written, once it has any of that part. */
export function useBegun(part: "text" | "reasoning"): number | undefined {
  return useSyncExternalStore(growing.subscribe, () => {
    const reply = growing.get();
    return reply?.[part] ? reply.id : undefined;
  });
}

export function useActivity(thread: Thread) {
  return activityOf(thread, useBegun("text"));
}

export type Pages = ReturnType<typeof pagesOf>;

export function useThread(conversation: string): { thread: Thread; pages: Pages } {
  const [thread, setThread] = useState(UNLOADED);

  useEffect(() => {
    const gathered: Event[] = [];
    function draw() {
      const events = gathered.splice(0);
      const changes = events.filter((event) => event.type !== "written");
      growing.set(events.reduce(grow, growing.get()));
      if (changes.length > 0) setThread((before) => changes.reduce(fold, before));
    }
    return watch({
      conversation,
      onEvent: (event) => gathered.push(event) === 1 && setTimeout(draw, GATHER),
      onMissing: () => setThread({ ...UNLOADED, state: "missing" }),
    });
  }, [conversation]);

  const pages = useMemo(
    () => pagesOf(conversation, (change) => setThread((before) => fold(before, change))),
    [conversation],
  );
  return { thread, pages };
}

/** A page is drawn as a transition, a little in each frame, so that scrolling goes on meanwhile. */
function pagesOf(conversation: string, apply: (change: Change) => void) {
  const path = { conversation };
  const before = (id: number) => client.GET(ENTRIES, { params: { path, query: { before: id } } });
  return {
    async earlier(from: number) {
      const { data: page } = await before(from);
      if (page) startTransition(() => apply({ type: "earlier", from, page }));
    },
    async later(from: number) {
      const params = { path, query: { after: from } };
      const { data: page } = await client.GET(`${ENTRIES}/later`, { params });
      if (page) startTransition(() => apply({ type: "later", from, page }));
    },
    /** For an entry in a hidden version, it switches to that, and a snapshot follows. */
    async jumpTo(entry: number) {
      const { data: page } = await before(entry + AFTER_HIT);
      if (page?.entries.some(({ id }) => id === entry)) return apply({ type: "jumped", page });
      const body = { entry };
      await client.PUT("/api/chat/conversations/{conversation}/shown", { params: { path }, body });
    },
    toEnd: () => apply({ type: "jumped", page: null }),
  };
}
