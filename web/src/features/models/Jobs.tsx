// Which model does what.
import { Code, Image, type LucideIcon, MessageCircle, Moon } from "lucide-react";
import { Link } from "wouter";
import { api, type Schemas } from "@/app/api";
import { Row, Rows, Section } from "@/ui/Card";
import { facts } from "@/ui/format";
import { t } from "@/ui/text";
import css from "./Models.module.css";
import { useQuickTest } from "./QuickTest";
import { type Job, type Model, named, placeOf } from "./useModels";

export const JOBS: Record<Job, { icon: LucideIcon; title: string; about: string }> = {
  talking: { icon: MessageCircle, title: t("Talking"), about: t("Your conversations") },
  coding: { icon: Code, title: t("Coding"), about: t("Coding projects") },
  pictures: { icon: Image, title: t("Pictures"), about: t("Turns with a picture") },
  background: { icon: Moon, title: t("Background work"), about: t("Titles and summaries") },
};

export function Jobs({ jobs, models }: Schemas["ModelsView"]) {
  return (
    <Section
      title={t("Which model does what")}
      about={t("Each of them is sent the conversation that it works on.")}
    >
      <Rows>
        {jobs.map((row) => (
          <JobRow key={row.job} row={row} models={models} />
        ))}
      </Rows>
      <p className={`cluster hint ${css.links}`}>
        <Link className="link" href="/settings/trials">
          {t("Run the full test, or compare models blind")}
        </Link>
        <Link className="link" href="/settings/usage">
          {t("See what they cost")}
        </Link>
      </p>
    </Section>
  );
}

function JobRow({ row, models }: { row: Schemas["ModelJobRow"]; models: Model[] }) {
  const { job, chosen } = row;
  const { icon, title, about } = JOBS[job];
  const [model] = named(models, row.line_up);
  const test = useQuickTest(model, job);
  const pick = api.useMutation("post", "/api/models/{name}/use");
  const reset = api.useMutation("delete", "/api/models/jobs/{job}");

  function choose(name: string) {
    if (name) pick.mutate({ params: { path: { name } }, body: { job } });
    else if (job !== "talking") reset.mutate({ params: { path: { job } } });
  }

  const isBlind = job === "pictures" && model?.pictures === false;
  return (
    <Row
      icon={icon}
      title={title}
      about={facts(about, model && placeOf(model), isBlind && t("This model can't see pictures"))}
      below={test.found}
    >
      <select
        className={`input ${css.choice}`}
        aria-label={t("Model for {{job}}", { job: title })}
        value={chosen ?? ""}
        onChange={(event) => choose(event.target.value)}
      >
        {job !== "talking" && <option value="">{t("Same as talking")}</option>}
        {!model && (chosen || job === "talking") && (
          <option value={chosen ?? ""}>{t("Choose a model")}</option>
        )}
        {models.map(({ name, label }) => (
          <option key={name} value={name}>
            {label}
          </option>
        ))}
      </select>
      {test.button}
    </Row>
  );
}
