// Health: the checks of `kith doctor`, with the fix for each that fails.
import { HeartPulse } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "@/app/feature";
import { t } from "@/ui/text";

const Content = lazy(() => import("./Settings"));

export const health: Feature = {
  settings: [
    {
      name: "health",
      label: t("Health"),
      words: t("doctor checks problems"),
      icon: HeartPulse,
      Content,
    },
  ],
};
