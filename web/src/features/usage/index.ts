// What models have used and cost.
import { ChartColumn } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "@/app/feature";
import { t } from "@/ui/text";
import { UsedHere } from "./UsedHere";

const Content = lazy(() => import("./Settings"));

export const usage: Feature = {
  settings: [
    {
      name: "usage",
      label: t("Usage and costs"),
      words: t("prices pricing spending tokens"),
      icon: ChartColumn,
      Content,
    },
  ],
  panel: [UsedHere],
};
