// Choosing the job, the models and the task of a comparison.
import { Globe, Laptop } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { api, INLINE, type Schemas } from "@/app/api";
import { type Model, placeOf } from "@/features/models";
import { Button } from "@/ui/Button";
import { Card } from "@/ui/Card";
import { Checkbox, Choices, Form } from "@/ui/Form";
import { facts } from "@/ui/format";
import { Problem } from "@/ui/States";
import { t } from "@/ui/text";
import css from "./Trials.module.css";

type Job = Schemas["Compared"]["job"];

const JOBS: { value: Job; label: string }[] = [
  { value: "talking", label: t("Talking") },
  { value: "coding", label: t("Coding") },
  { value: "background", label: t("Background work") },
];

interface Props {
  models: Model[];
  samples: Record<string, string>;
  busy: boolean;
  /** Answers are on show, and they are what needs the person. */
  answered: boolean;
}

export function CompareForm({ models, samples, busy, answered }: Props) {
  const [job, setJob] = useState<Job>("talking");
  const [ticked, setTicked] = useState<string[]>([]);
  const [task, setTask] = useState("");
  const start = api.useMutation("post", "/api/trials/comparisons", INLINE);
  const chosen = models.filter(({ name }) => ticked.includes(name));
  const ready = chosen.length === 2 || chosen.length === 3;

  if (models.length < 2)
    return (
      <Card>
        <p className="hint">
          <Link className="link" href="/settings/models">
            {t("Add a second model to compare with")}
          </Link>
        </p>
      </Card>
    );

  const send = () => start.mutate({ body: { job, task, models: chosen.map(({ name }) => name) } });
  return (
    <Card>
      <Form onSubmit={send}>
        <div className="cluster">
          <Choices label={t("Job")} choices={JOBS} value={job} onChange={setJob} />
        </div>
        <fieldset className={css.models}>
          <legend className="unseen">{t("Models to compare")}</legend>
          {models.map(({ name, label }) => (
            <Checkbox
              key={name}
              label={label}
              checked={ticked.includes(name)}
              onChange={(on) =>
                setTicked(on ? [...ticked, name] : ticked.filter((n) => n !== name))
              }
            />
          ))}
        </fieldset>
        <label className={css.task}>
          <span className="hint">{t("Your own task, or leave it empty to send this sample")}</span>
          <textarea
            className="input"
            rows={4}
            placeholder={samples[job]}
            value={task}
            onChange={(event) => setTask(event.target.value)}
          />
        </label>
        <Problem error={start.error?.message} />
        <div className={css.foot}>
          {ready ? (
            <Places models={chosen} />
          ) : (
            <p className="hint">{t("Tick two or three models.")}</p>
          )}
          <Button look={answered ? undefined : "primary"} type="submit" disabled={busy || !ready}>
            {t("Compare")}
          </Button>
        </div>
      </Form>
    </Card>
  );
}

function Places({ models }: { models: Model[] }) {
  const places = new Set(models.filter(({ local }) => !local).map((model) => placeOf(model)));
  return (
    <p className="aside">
      {places.size ? <Globe aria-hidden /> : <Laptop aria-hidden />}
      {places.size
        ? facts(t("The task leaves this computer"), ...places)
        : t("The task stays on this computer")}
    </p>
  );
}
