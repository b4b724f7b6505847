// Help: one short page on what is not plain from the screen.
import { CircleHelp } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "@/app/feature";
import { t } from "@/ui/text";

export const help: Feature = {
  pages: [{ path: "/help", Content: lazy(() => import("./HelpPage")) }],
  places: [{ label: t("Help"), icon: CircleHelp, to: "/help", sidebar: "foot" }],
};
