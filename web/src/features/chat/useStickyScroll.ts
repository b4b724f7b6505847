// Keeps a scrolling list at its end as it grows, and lets go when the person scrolls up.
import { useCallback, useLayoutEffect, useRef, useState } from "react";

const NEAR = 24; // px

/** `first` identifies the top item, so that adding items above leaves the view where it is. */
export function useStickyScroll(first: unknown) {
  const ref = useRef<HTMLDivElement>(null);
  const last = useRef({ stuck: true, top: 0, fromEnd: 0 });
  const [stuck, setStuck] = useState(true);

  const stick = useCallback((on: boolean) => {
    last.current.stuck = on;
    setStuck(on);
    if (on) ref.current?.scrollTo(0, ref.current.scrollHeight);
  }, []);

  useLayoutEffect(() => {
    const box = ref.current;
    if (!box?.firstElementChild) return;

    const notice = () => {
      const fromEnd = box.scrollHeight - box.scrollTop;
      const gap = fromEnd - box.clientHeight;
      const moved = box.scrollTop - last.current.top;
      Object.assign(last.current, { top: box.scrollTop, fromEnd });
      // Content that shrinks also moves the view up, but leaves no gap.
      if (moved < 0 && gap > 2) stick(false);
      else if (!last.current.stuck && gap < (moved > 0 ? NEAR : 2)) stick(true);
    };
    const resizes = new ResizeObserver(() => {
      notice();
      if (last.current.stuck) stick(true);
    });
    resizes.observe(box);
    resizes.observe(box.firstElementChild);
    box.addEventListener("scroll", notice, { passive: true });
    return () => {
      resizes.disconnect();
      box.removeEventListener("scroll", notice);
    };
  }, [stick]);

  useLayoutEffect(() => {
    const box = ref.current;
    if (!box || first === undefined) return;
    box.scrollTop = box.scrollHeight - (last.current.stuck ? 0 : last.current.fromEnd);
  }, [first]);

  return { ref, stuck, stick };
}
