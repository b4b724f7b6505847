// Keeps what was typed in a box that saves by itself. Back and reload leave a box with no blur.
import { useEffect, useRef } from "react";

/**
 * Set `current` while the box holds something unsaved, and `save` is called if it goes away.
 * `closing` says that the whole page is going, so the request needs `keepalive`.
 */
export function useUnsaved(save: (closing: boolean) => void) {
  const unsaved = useRef(false);
  const latest = useRef(save);
  latest.current = save;

  useEffect(() => {
    function leave(closing?: Event) {
      if (unsaved.current) latest.current(!!closing);
      unsaved.current = false;
    }
    addEventListener("pagehide", leave);
    return () => {
      removeEventListener("pagehide", leave);
      leave();
    };
  }, []);

  return unsaved;
}
