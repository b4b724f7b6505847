// The Settings page, its General section, and using a setting from elsewhere.
import { Moon, Settings2, SlidersHorizontal, Sun } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "@/app/feature";
import { t } from "@/ui/text";
import { setTheme, Theme } from "./values";

export { useSave } from "./useSave";
export { useSetting, useSettingRow } from "./values";

export const settings: Feature = {
  pages: [{ path: "/settings/:section?", Content: lazy(() => import("./SettingsPage")) }],
  places: [
    {
      label: t("Settings"),
      icon: Settings2,
      to: "/settings",
      within: /^\/settings\//,
      sidebar: "foot",
    },
  ],
  actions: [
    { label: t("Switch to the Night theme (dark)"), icon: Moon, run: () => setTheme("night") },
    { label: t("Switch to the Day theme (light)"), icon: Sun, run: () => setTheme("day") },
  ],
  settings: [
    {
      name: "general",
      label: t("General"),
      icon: SlidersHorizontal,
      Content: lazy(() => import("./General")),
    },
  ],
  everywhere: [Theme],
};
