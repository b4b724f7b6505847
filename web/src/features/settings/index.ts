// The Settings page, its General section, and using a setting from elsewhere.
import { Settings2, SlidersHorizontal } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "@/app/feature";
import { t } from "@/ui/text";
import { Theme } from "./values";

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
