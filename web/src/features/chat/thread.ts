// A conversation as the screen knows it, made by folding the event stream. No I/O.
import type { Schemas } from "@/app/api";
import type { Event } from "@/app/events";
import { grouped } from "@/ui/grouped";

export type Entry = Schemas["Snapshot"]["entries"][number];
export type Message = Schemas["Message"];
export type Reply = Schemas["Reply"];
export type Step = Schemas["Step"];
export type Summary = Schemas["Summary"];

/** Entries with none missing between them. */
export interface Stretch {
  /** Oldest first. */
  entries: Entry[];
  /** There are entries before these. */
  more: boolean;
}

/** Its own entries always reach the end of the conversation. */
export interface Thread extends Stretch {
  state: "loading" | "ready" | "missing";
  /** An older stretch that was jumped to. It shows instead, until it has grown to meet the end. */
  past: Stretch | null;
  /** Counts the snapshots. Each may bring other versions of the turns. */
  snapshots: number;
  /** The turn that was last seen to start. */
  begun: number;
  running: boolean;
  progress: Schemas["Progress"] | null;
}

export type Change =
  | Exclude<Event, { type: "written" }>
  | { type: "earlier" | "later"; from: number; page: Stretch }
  | { type: "jumped"; page: Stretch | null };

export const UNLOADED: Thread = {
  state: "loading",
  entries: [],
  more: false,
  past: null,
  snapshots: 0,
  begun: 0,
  running: false,
  progress: null,
};

export function fold(before: Thread, change: Change): Thread {
  const thread = { ...before, progress: null };
  const { past } = before;
  switch (change.type) {
    case "snapshot":
      return {
        ...thread,
        ...renewed(before, change),
        state: "ready",
        snapshots: before.snapshots + 1,
        running: false,
      };
    case "started": {
      const again = change.turn === before.begun; // told once more after a reconnection
      return { ...thread, running: true, begun: change.turn, past: again ? past : null };
    }
    case "ended":
      return { ...thread, running: false };
    case "saved":
      return {
        ...thread,
        entries: withEntry(before, change.entry),
        past: past && { ...past, entries: replaced(past.entries, change.entry) },
      };
    case "progress":
      return { ...thread, progress: change };
    case "earlier": {
      // A page is dropped if the view has moved on since it was asked for.
      const shown = past ?? before;
      if (shown.entries[0]?.id !== change.from) return before;
      const { entries, more } = wholeTurns(change.page);
      const grown = { entries: [...entries, ...shown.entries], more };
      return past ? { ...before, past: grown } : { ...before, ...grown };
    }
    case "later":
      if (past?.entries.at(-1)?.id !== change.from) return before;
      return visiting(before, { ...past, entries: [...past.entries, ...change.page.entries] });
    case "jumped":
      return change.page ? visiting(before, change.page) : { ...before, past: null };
    default:
      return before;
  }
}

/** An entry has one line of turns before it, so what is loaded before a known one still holds. */
function renewed(before: Thread, snapshot: Stretch): Stretch & Pick<Thread, "past"> {
  const first = snapshot.entries[0]?.id ?? 0;
  const known = [before, before.past].find((each) => each?.entries.some(({ id }) => id === first));
  if (!known) return { ...wholeTurns(snapshot), past: null };
  return { ...joined(known, snapshot.entries), past: known === before ? before.past : null };
}

function visiting(thread: Thread, past: Stretch): Thread {
  const meets = (past.entries.at(-1)?.id ?? 0) >= (thread.entries[0]?.id ?? 0);
  return meets ? { ...thread, ...joined(past, thread.entries), past: null } : { ...thread, past };
}

function joined({ entries, more }: Stretch, newer: Entry[]): Stretch {
  const first = newer[0]?.id ?? 0;
  return { entries: [...entries.filter(({ id }) => id < first), ...newer], more };
}

/** Leaves a turn that the page cuts to the next page, so that no turn on the screen grows upward. */
function wholeTurns({ entries, more }: Stretch): Stretch {
  const start = entries.findIndex(({ kind }) => kind === "message");
  return { entries: entries.slice(Math.max(start, 0)), more };
}

function replaced(entries: Entry[], entry: Entry): Entry[] {
  const at = entries.findLastIndex(({ id }) => id === entry.id);
  return at < 0 ? entries : entries.with(at, entry);
}

function withEntry({ entries, more }: Stretch, entry: Entry): Entry[] {
  const at = entries.findLastIndex(({ id }) => id <= entry.id);
  if (at < 0 && more) return entries; // it comes with its page
  return entries[at]?.id === entry.id
    ? entries.with(at, entry)
    : entries.toSpliced(at + 1, 0, entry);
}

export interface TurnView {
  /** The same for every version of the turn, and larger than that of the turn before. */
  slot: number;
  entries: Entry[];
  place: "past" | "running" | "last";
  /** It gave way to the next message. */
  steered: boolean;
  /** The model that last answered before it. */
  modelBefore: string | undefined;
}

/** `end` is the place of the final turn. */
export function turnsOf(all: Entry[], end: TurnView["place"]): TurnView[] {
  const turns = grouped(all, (entry) => entry.turn);
  let model: string | undefined;
  return turns.map(([turn, entries], index) => {
    const next = turns[index + 1]?.[1];
    const steered = !!(next && messageOf(next)?.steers) && !messageOf(entries)?.aside;
    const finishing = steered && entries.some(hasStatus("running"));
    const modelBefore = model;
    model = entries.filter((entry) => entry.kind === "reply").at(-1)?.model ?? model;
    return {
      slot: messageOf(entries)?.versions[0] ?? turn,
      entries,
      place: finishing ? "running" : next ? "past" : end,
      steered,
      modelBefore,
    };
  });
}

export function messageOf([first]: Entry[]): Message | undefined {
  return first?.kind === "message" ? first : undefined;
}

const hasStatus = (status: Step["status"]) => (entry: Entry) =>
  entry.kind === "step" && entry.status === status;

export type Activity = "idle" | "thinking" | "working" | "writing" | "waiting";

/** `speaking` is the id of the reply that last got words. */
export function activityOf({ running, entries }: Thread, speaking: number | undefined): Activity {
  if (!running) return "idle";
  if (entries.some(hasStatus("waiting"))) return "waiting";
  if (entries.some(hasStatus("running"))) return "working";
  const last = entries.at(-1);
  const isWriting = last?.kind === "reply" && last.state === "writing" && last.id === speaking;
  return isWriting ? "writing" : "thinking";
}
