// What has been typed and not yet sent, for each conversation.
import { remembered } from "@/ui/remembered";
import type { Discretion } from "./Discretion";

/** Known from the id alone, so before the conversation has loaded and after it has gone. */
export const isOffRecord = (conversation: string) => conversation.startsWith("off-");

/** Stands for the id of a conversation that has not begun. */
export function newDraft(discretion?: Discretion, project?: string | null) {
  return `${discretion?.off_record ? "off-new" : "new"}${project ? `-${project}` : ""}`;
}

export function draftOf(conversation: string) {
  return remembered(`draft.${conversation}`, { stored: !isOffRecord(conversation) });
}
