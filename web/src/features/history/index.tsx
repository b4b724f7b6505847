// Search: one box for everything that was said, and for every place in the app.
import { Search } from "lucide-react";
import { useEffect, useLayoutEffect } from "react";
import { useLocationProperty } from "wouter/use-browser-location";
import type { Feature } from "@/app/feature";
import { createStore, useStore } from "@/ui/store";
import { t } from "@/ui/text";
import { noteOpened } from "./opened";
import Palette from "./Palette"; // not lazy: keys typed while it loaded would land in the message

const searching = createStore(false);

function SearchShortcut() {
  const here = useLocationProperty(() => location.pathname + location.hash);
  useEffect(() => noteOpened(here), [here]);

  useLayoutEffect(() => {
    function toggle(event: KeyboardEvent) {
      if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      searching.set(!searching.get());
    }
    addEventListener("keydown", toggle);
    return () => removeEventListener("keydown", toggle);
  }, []);

  return useStore(searching) && <Palette onClose={() => searching.set(false)} />;
}

export const history: Feature = {
  places: [
    {
      label: t("Search"),
      icon: Search,
      to: () => searching.set(true),
      shortcut: navigator.userAgent.includes("Mac") ? t("⌘ K") : t("Ctrl K"),
      sidebar: "top",
      tab: true,
    },
  ],
  everywhere: [SearchShortcut],
};
