// Models: getting the first one, adding others, and saying where the person's words go.
import { Cpu } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "@/app/feature";
import { t } from "@/ui/text";
import { ModelInUse, ModelWelcome } from "./Status";

export { ModelBadge, ModelWelcome } from "./Status";
export { InConversation, LocalOnly, type Model, placeOf, useModels, useWarmUp } from "./useModels";

export const models: Feature = {
  settings: [
    {
      name: "models",
      label: t("Models"),
      words: t(
        "fallbacks consent coding talking pictures background provider server cloud download",
      ),
      icon: Cpu,
      Content: lazy(() => import("./Settings")),
    },
  ],
  panel: [ModelInUse],
  home: [ModelWelcome],
};
