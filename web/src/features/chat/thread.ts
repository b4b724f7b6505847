// A conversation as the screen knows it, made by folding the event stream. No I/O.
import type { Schemas } from "@/app/api";
import type { Event } from "@/app/events";
import { grouped } from "@/ui/grouped";

export type Entry = Schemas["Snapshot"]["entries"][number];
export type Reply = Schemas["Reply"];
export type Step = Schemas["Step"];

export interface Thread {
  state: "loading" | "ready" | "missing";
  /** Oldest first. */
  entries: Entry[];
  /** There are entries before these. */
  more: boolean;
  running: boolean;
  progress: Schemas["Progress"] | null;
}

export type Change = Event | { type: "earlier"; entries: Entry[]; more: boolean };

export const UNLOADED: Thread = {
  state: "loading",
  entries: [],
  more: false,
  running: false,
  progress: null,
};

export function fold(before: Thread, change: Change): Thread {
  const thread = { ...before, progress: null };
  switch (change.type) {
    case "snapshot":
      return { ...UNLOADED, state: "ready", entries: change.entries, more: change.more };
    case "started":
    case "ended":
      return { ...thread, running: change.type === "started" };
    case "saved":
      return { ...thread, entries: merged(thread.entries, [change.entry]) };
    case "written": {
      const entries = thread.entries.map((entry) =>
        entry.id === change.entry && entry.kind === "reply"
          ? { ...entry, [change.part]: entry[change.part] + change.text }
          : entry,
      );
      return { ...thread, entries };
    }
    case "progress":
      return { ...thread, progress: change };
    case "earlier":
      return { ...before, entries: merged(change.entries, before.entries), more: change.more };
    default:
      return before;
  }
}

function merged(older: Entry[], newer: Entry[]): Entry[] {
  const byId = new Map([...older, ...newer].map((entry) => [entry.id, entry]));
  return [...byId.values()].sort((a, b) => a.id - b.id);
}

/** The entries of each turn, by the turn's id. */
export function turnsOf(entries: Entry[]): [number, Entry[]][] {
  return grouped(entries, (entry) => entry.turn);
}

export type Activity = "idle" | "thinking" | "working" | "writing" | "waiting";

export function activityOf({ running, entries }: Thread): Activity {
  if (!running) return "idle";
  const statuses = entries.map((entry) => entry.kind === "step" && entry.status);
  if (statuses.includes("waiting")) return "waiting";
  if (statuses.includes("running")) return "working";
  const last = entries.at(-1);
  return last?.kind === "reply" && last.state === "writing" && last.text ? "writing" : "thinking";
}
