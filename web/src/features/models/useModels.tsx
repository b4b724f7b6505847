// The models that are set up, which of them answers here, and warming it.
import { createContext, type ReactNode, use, useMemo } from "react";
import { api, client, type Schemas } from "@/app/api";
import { t } from "@/ui/text";

export type Model = Schemas["ModelRow"];
export type Job = Schemas["ModelJobRow"]["job"];

/** True within a private conversation, where only a model on this computer counts. */
export const LocalOnly = createContext(false);

interface Talk {
  job: Job;
  /** Who wrote the newest reply. */
  model?: string | null;
  place?: string | null;
}

const CurrentTalk = createContext<Talk>({ job: "talking" });

interface Props {
  about?: Pick<Schemas["Conversation"], "private" | "coding">;
  entries?: readonly ({ kind: string } & Omit<Talk, "job">)[];
  children: ReactNode;
}

/** Tells the badge and the panel which conversation they speak for. */
export function InConversation({ about, entries, children }: Props) {
  const job: Job = about?.coding ? "coding" : "talking";
  const { model, place } = entries?.findLast((each) => each.kind === "reply" && each.model) ?? {};
  const talk = useMemo(() => ({ job, model, place }), [job, model, place]);
  return (
    <LocalOnly value={!!about?.private}>
      <CurrentTalk value={talk}>{children}</CurrentTalk>
    </LocalOnly>
  );
}

/** `active` is the one that would answer here, and `fallbacks` those that may take over. */
export function useModels() {
  const { data, error, refetch } = api.useQuery("get", "/api/models");
  const { job } = use(CurrentTalk);
  const lineUp = use(LocalOnly) ? "private_line_up" : "line_up";
  const row = data?.jobs.find((each) => each.job === job);
  const names = row && data?.models.some((model) => model.active) ? row[lineUp] : [];
  const [active, ...fallbacks] = named(data?.models, names);
  return { data, error, refetch, job, active, fallbacks };
}

export function named(models: Model[] | undefined, names: string[]): Model[] {
  return names.flatMap((name) => models?.find((model) => model.name === name) ?? []);
}

/** Where words sent to this model go. */
export function placeOf({ place, consent_pending }: Partial<Model>): string {
  if (!place) return t("On this computer");
  return consent_pending
    ? t("{{place}}: consent pending", { place })
    : t("Sent to {{place}}", { place });
}

/** Who really wrote the newest reply, if that is not the model that would write the next. */
export function useLastReply(): string | undefined {
  const { model, place = null } = use(CurrentTalk);
  const { data, active } = useModels();
  if (!model || (model === active?.name && place === active.place)) return;
  const label = named(data?.models, [model])[0]?.label ?? model;
  return place
    ? t("Last reply: {{place}}, {{label}}", { label, place })
    : t("Last reply: this computer, {{label}}", { label });
}

const WARM_FOR = 60_000;
let warmed = { name: "", at: 0 };

/** Call the result on every keystroke. The model then loads while the person is still typing. */
export function useWarmUp(): () => void {
  const name = useModels().active?.name;
  return () => {
    if (!name || (name === warmed.name && Date.now() - warmed.at < WARM_FOR)) return;
    warmed = { name, at: Date.now() };
    // The turn reports a model that won't start.
    client.POST("/api/models/warm", { params: { query: { name } } }).catch(() => {});
  };
}
