// Tools: what Kith may do by itself, what it asks about, and what is off.
import { Wrench } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "@/app/feature";
import { t } from "@/ui/text";

export const tools: Feature = {
  settings: [
    {
      name: "tools",
      label: t("Tools"),
      words: t("approvals permissions rules"),
      icon: Wrench,
      Content: lazy(() => import("./Settings")),
    },
  ],
};
