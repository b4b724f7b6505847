// How each reply came about: its run, branching from a step of it, and two versions side by side.
import { Route } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "@/app/feature";
import { t } from "@/ui/text";

export const runs: Feature = {
  pages: [
    { path: "/runs/:turn", Content: lazy(() => import("./RunPage")) },
    { path: "/runs/:turn/:other", Content: lazy(() => import("./ComparePage")) },
  ],
  settings: [
    {
      name: "runs",
      label: t("Runs"),
      words: t("history retention"),
      icon: Route,
      Content: lazy(() => import("./Settings")),
    },
  ],
};
