// Follows the #part of the address. The browser cannot, since pages are drawn after it has looked.
import { useEffect } from "react";
import { useLocationProperty } from "wouter/use-browser-location";

/** Once `ready`, scrolls to the element with that id and focuses it. Gives the id. */
export function useAnchor(ready: boolean): string {
  const id = useLocationProperty(() => location.hash.slice(1));
  useEffect(() => {
    const target = ready && id ? document.getElementById(id) : null;
    if (!target) return;
    const control =
      target.querySelector<HTMLElement>("input:checked") ??
      target.querySelector<HTMLElement>("input, select, textarea, [role=switch]");
    target.scrollIntoView({ block: control ? "center" : "start" });
    (control ?? target).focus({ preventScroll: true });
  }, [id, ready]);
  return id;
}
