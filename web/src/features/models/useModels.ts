// The models that are set up, and warming the one in use.
import { createContext, use } from "react";
import { api, client, type Schemas } from "@/app/api";
import { t } from "@/ui/text";

export type Model = Schemas["ModelRow"];

/** True within a private conversation, where only a model on this computer counts. */
export const LocalOnly = createContext(false);

/** `active` is the one that would answer here. */
export function useModels() {
  const { data, error, refetch } = api.useQuery("get", "/api/models");
  const chosen = data?.models.find((model) => model.active);
  const barred = use(LocalOnly) && chosen && !chosen.local;
  const active = barred ? data?.models.findLast((model) => model.local) : chosen;
  return { data, error, refetch, active };
}

/** Where words sent to this model go. */
export function placeOf({ local, url }: Model): string {
  if (local || !url) return t("On this computer");
  return t("Sent to {{host}}", { host: URL.canParse(url) ? new URL(url).hostname : url });
}

const WARM_FOR = 60_000;
let warmed = 0;

/** Call the result on every keystroke. The model then loads while the person is still typing. */
export function useWarmUp(): () => void {
  const { active } = useModels();
  return () => {
    if (!active || Date.now() - warmed < WARM_FOR) return;
    warmed = Date.now();
    client.POST("/api/models/warm").catch(() => {}); // the turn reports a model that won't start
  };
}
