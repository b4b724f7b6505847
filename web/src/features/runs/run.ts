// A run as the server gives it, kept fresh while it goes on.
import { useEffect } from "react";
import { api, queries, type Schemas } from "@/app/api";
import { watch } from "@/app/events";
import { t } from "@/ui/text";

export type Run = Schemas["Run"];
export type Step = Schemas["Step"];
export type Reply = Schemas["Reply"];

/** A model call. One that got no answer has no reply, and one that has expired is not kept. */
export interface Call {
  kind: "call";
  id: number;
  model: string;
  place: string | null;
  reply?: Reply;
  kept: boolean;
}

export type Moment = Call | Run["entries"][number];

const RUN = "/api/runs/{turn}";
const GATHER = 200; // ms

export function useRun(turn: string) {
  return api.useQuery("get", RUN, { params: { path: { turn: Number(turn) } } });
}

/** Fetches the runs on the screen again whenever something happens in their conversation. */
export function useLive(conversation: string | undefined) {
  useEffect(() => {
    if (!conversation) return;
    let behind = false;
    let fetching = false;
    async function catchUp() {
      behind = true;
      if (fetching) return;
      fetching = true;
      while (behind) {
        await new Promise((resolve) => setTimeout(resolve, GATHER));
        behind = false;
        await queries.invalidateQueries({ queryKey: ["get", RUN] });
      }
      fetching = false;
    }
    return watch({ conversation, onEvent: catchUp, onMissing: catchUp });
  }, [conversation]);
}

/** All that happened after the message, in order. */
export function momentsOf({ entries, kept }: Run): Moment[] {
  const byId = new Map<number, Moment>();
  for (const { call, model, place } of kept) {
    byId.set(call, { kind: "call", id: call, model, place, kept: true });
  }
  for (const entry of entries) {
    const { id } = entry;
    if (entry.kind === "reply" && entry.model) {
      const { model, place } = entry;
      byId.set(id, { kind: "call", id, model, place, reply: entry, kept: byId.has(id) });
    } else byId.set(id, entry);
  }
  return [...byId.values()].sort((a, b) => a.id - b.id);
}

export function versionName({ versions }: Run["message"], turn: number): string {
  return t("Version {{number}}", { number: Math.max(versions.indexOf(turn), 0) + 1 });
}
