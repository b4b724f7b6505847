// Keeps a scrolling list at its end as it grows. Once the person scrolls up, it keeps what they
// are reading still, whatever changes above it.
import { useCallback, useLayoutEffect, useRef, useState } from "react";

const NEAR = 24; // px

/**
 * The list's items lie in groups marked `data-group`, and are placed relative to those.
 * `whole` is false while the list stops short of the real end, which then cannot be stuck to.
 */
export function useStickyScroll(items: unknown[], whole: boolean) {
  const ref = useRef<HTMLDivElement>(null);
  const last = useRef({ whole, stuck: true, top: 0, anchor: null as HTMLElement | null, at: 0 });
  const [stuck, setStuck] = useState(true);

  const settle = useCallback(() => {
    const [box, seen] = [ref.current, last.current];
    if (!box) return;
    const moved = box.scrollTop - seen.top;
    // Not the browser's own anchoring, which does nothing at the very top and which some lack.
    const shift = !seen.stuck && seen.anchor?.isConnected ? topOf(seen.anchor) - seen.at : 0;
    if (shift) box.scrollTop += shift;

    const gap = box.scrollHeight - box.scrollTop - box.clientHeight;
    // Content that shrinks also moves the view up, but leaves no gap.
    if (!seen.whole || (moved < 0 && gap > 2)) seen.stuck = false;
    else if (gap < (moved > 0 ? NEAR : 2)) seen.stuck = true;
    if (seen.stuck) box.scrollTop = box.scrollHeight;

    seen.top = box.scrollTop;
    if (seen.stuck) seen.anchor = null;
    else if (moved || !seen.anchor?.isConnected) seen.anchor = firstInView(box);
    seen.at = seen.anchor ? topOf(seen.anchor) : 0;
    setStuck(seen.stuck);
  }, []);

  const stick = useCallback(() => {
    Object.assign(last.current, { stuck: true, top: 0 });
    settle();
  }, [settle]);

  /** Lets go of the end, and keeps the item around an element still until the person scrolls. */
  const hold = useCallback((element: Element | null) => {
    const anchor = element?.closest<HTMLElement>("[data-group] > *");
    const top = ref.current?.scrollTop;
    if (anchor) Object.assign(last.current, { stuck: false, top, anchor, at: topOf(anchor) });
  }, []);

  useLayoutEffect(() => {
    last.current.whole = whole;
    if (items.length > 0) settle();
  }, [items, whole, settle]);

  useLayoutEffect(() => {
    const box = ref.current;
    if (!box?.firstElementChild) return;
    const resizes = new ResizeObserver(settle);
    resizes.observe(box);
    resizes.observe(box.firstElementChild);
    box.addEventListener("scroll", settle, { passive: true });
    return () => {
      resizes.disconnect();
      box.removeEventListener("scroll", settle);
    };
  }, [settle]);

  return { ref, stuck, stick, hold, settle };
}

function topOf(item: HTMLElement): number {
  return (item.parentElement?.offsetTop ?? 0) + item.offsetTop;
}

/** Groups first: measuring an item makes the browser lay out a group that it was skipping. */
function firstInView(box: HTMLElement): HTMLElement | null {
  const parts = [...(box.firstElementChild?.children ?? [])] as HTMLElement[];
  const groups = parts.filter((part) => "group" in part.dataset);
  const group = groups.find((each) => each.offsetTop + each.offsetHeight > box.scrollTop);
  const items = [...(group?.children ?? [])] as HTMLElement[];
  return items.find((item) => topOf(item) + item.offsetHeight > box.scrollTop) ?? null;
}
