// What has been typed and not yet sent, for each conversation.
import { remembered } from "@/ui/remembered";
import type { Discretion } from "./Discretion";

/** Known from the id alone, so before the conversation has loaded and after it has gone. */
export const isOffRecord = (conversation: string) => conversation.startsWith("off-");

/** Stands for the id of a conversation that has not begun. */
export const newDraft = (discretion?: Discretion) => (discretion?.off_record ? "off-new" : "new");

export function draftOf(conversation: string) {
  return remembered(`draft.${conversation}`, { stored: !isOffRecord(conversation) });
}
