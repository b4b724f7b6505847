// Brings one entry into view: the one that ?entry= names, or another version of a turn.
import { useCallback, useEffect, useLayoutEffect, useState } from "react";
import { useSearchParams } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { toast } from "@/ui/Toasts";
import type { Thread } from "./thread";
import type { useStickyScroll } from "./useStickyScroll";
import type { Pages } from "./useThread";

type Scroll = ReturnType<typeof useStickyScroll>;

/** Or a reload would switch back to the version that the address names. */
export function dropLinkedEntry(): void {
  if (location.search) navigate(location.pathname, { replace: true });
}

/** Gives the function that switches to another version of a turn. */
export function useWanted(thread: Thread, pages: Pages, { hold, settle }: Scroll) {
  const linked = Number(useSearchParams()[0].get("entry"));
  const [wanted, setWanted] = useState<{ entry: number; linked: boolean }>();
  const isLoaded = !!wanted && (thread.past ?? thread).entries.some((e) => e.id === wanted.entry);

  useEffect(() => {
    if (linked) setWanted({ entry: linked, linked: true });
  }, [linked]);

  useEffect(() => {
    if (!wanted || isLoaded || !thread.snapshots) return;
    pages.jumpTo(wanted.entry).catch(({ message }) => {
      setWanted(undefined);
      toast({ text: message, bad: true });
    });
  }, [wanted, isLoaded, thread.snapshots, pages]);

  useLayoutEffect(() => {
    if (!wanted || !isLoaded) return;
    setWanted(undefined);
    const element = document.getElementById(`entry-${wanted.entry}`);
    if (!element) return;
    element.scrollIntoView({ block: wanted.linked ? "center" : "nearest" });
    hold(element);
    settle();
    if (wanted.linked || document.activeElement === document.body)
      element.focus({ preventScroll: true });
  }, [wanted, isLoaded, hold, settle]);

  return useCallback(
    (turn: number, from: number) => {
      dropLinkedEntry();
      hold(document.getElementById(`entry-${from}`));
      setWanted({ entry: turn, linked: false });
    },
    [hold],
  );
}
