// Testing and comparing models.
import { FlaskConical } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "@/app/feature";
import { t } from "@/ui/text";

const Content = lazy(() => import("./Settings"));

export const trials: Feature = {
  settings: [
    {
      name: "trials",
      label: t("Test and compare"),
      words: t("blind comparison score"),
      icon: FlaskConical,
      Content,
    },
  ],
};
