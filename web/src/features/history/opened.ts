// What was opened last in this browser, as addresses and names of actions. Never a title.
import { remembered } from "@/ui/remembered";

const KEPT = 12;
const stored = () => remembered("opened");

export const lastOpened = () => stored().get().split("\n");

export function noteOpened(id: string) {
  if (id.startsWith("/c/off-")) return;
  stored().set([...new Set([id, ...lastOpened()])].slice(0, KEPT).join("\n"));
}
