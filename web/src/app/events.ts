// The tab's one event stream. It refreshes stale data, and feeds whoever watches a conversation.
import { EventSourceParserStream } from "eventsource-parser/stream";
import { useEffect, useState } from "react";
import { createStore, useStore } from "@/ui/store";
import { ApiError, client, refresh, type Schemas } from "./api";

// The generator skips the item type of a stream, so the union's members are named here.
type Kind = "Snapshot" | "Started" | "Saved" | "Written" | "Progress" | "Ended" | "Changed";
export type Event = Schemas[Kind];

export interface Watcher {
  conversation: string;
  onEvent(event: Event): void;
  onMissing(): void;
}

const HIDDEN_GRACE = 30_000;
const FIRST_RETRY = 500;
const SLOWEST_RETRY = 8000;

const watcher = createStore<Watcher | null>(null);

/** Points the stream at a conversation, until the function returned is called. */
export function watch(next: Watcher): () => void {
  watcher.set(next);
  return () => watcher.set(null);
}

/** Keeps the stream open, and says whether it is down. Only the shell calls this. */
export function useEventStream(): { reconnecting: boolean } {
  const watching = useStore(watcher);
  const attended = useAttended();
  const [reconnecting, setReconnecting] = useState(false);

  useEffect(() => {
    if (!attended) return;
    const stop = new AbortController();
    void follow(watching, stop.signal, setReconnecting);
    return () => stop.abort();
  }, [watching, attended]);

  return { reconnecting };
}

async function follow(
  watching: Watcher | null,
  signal: AbortSignal,
  setReconnecting: (down: boolean) => void,
): Promise<void> {
  let pause = FIRST_RETRY;
  while (!signal.aborted) {
    try {
      for await (const event of read(watching?.conversation, signal)) {
        if (event.type === "snapshot") {
          pause = FIRST_RETRY;
          setReconnecting(false);
          void refresh(); // anything may have changed while no stream was open
        }
        if (event.type === "changed") void refresh(event.topic);
        else if (!signal.aborted) watching?.onEvent(event);
      }
    } catch (error) {
      if (watching && error instanceof ApiError && error.status === 404) {
        watching.onMissing();
        return follow(null, signal, setReconnecting); // the rest of the page must stay fresh
      }
    }
    if (signal.aborted) return;
    setReconnecting(true);
    await new Promise((resolve) => setTimeout(resolve, pause));
    pause = Math.min(pause * 2, SLOWEST_RETRY);
  }
}

/** EventSource would hide the status, and a 401 or a 404 must not be retried. */
async function* read(conversation: string | undefined, signal: AbortSignal): AsyncGenerator<Event> {
  const { data } = await client.GET("/api/events", {
    params: { query: { conversation } },
    parseAs: "stream",
    signal,
  });
  if (!data) return;
  const messages = data
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  for (let next = await messages.read(); !next.done; next = await messages.read()) {
    yield JSON.parse(next.value.data);
  }
}

/** False once the tab has been hidden a while: a browser allows six connections to one server. */
function useAttended(): boolean {
  const [attended, setAttended] = useState(!document.hidden);

  useEffect(() => {
    let timer: number | undefined;
    function notice() {
      clearTimeout(timer);
      if (document.hidden) timer = window.setTimeout(() => setAttended(false), HIDDEN_GRACE);
      else setAttended(true);
    }
    notice();
    document.addEventListener("visibilitychange", notice);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", notice);
    };
  }, []);

  return attended;
}
