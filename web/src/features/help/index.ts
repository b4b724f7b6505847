// Help: the manual, the slash commands, and what can be said with no model.
import { CircleHelp } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "@/app/feature";
import { t } from "@/ui/text";

export { offered, useCommands, wordsForAnother } from "./commands";
export { useCommandList } from "./useCommandList";
export { useTopics } from "./useTopics";

export const help: Feature = {
  pages: [
    { path: "/help", Content: lazy(() => import("./HelpPage")) },
    { path: "/help/:name", Content: lazy(() => import("./ManualPage")) },
  ],
  places: [
    { label: t("Help"), icon: CircleHelp, to: "/help", within: /^\/help\//, sidebar: "foot" },
  ],
};
