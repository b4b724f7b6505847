// A comparison's answers: nameless until one is picked, then who wrote each.
import { Check } from "lucide-react";
import { useEffect, useRef } from "react";
import { api, type Schemas } from "@/app/api";
import type { Model } from "@/features/models";
import { Button } from "@/ui/Button";
import { Card, Tag } from "@/ui/Card";
import { duration, facts } from "@/ui/format";
import { Markdown } from "@/ui/markdown/Markdown";
import { Problem } from "@/ui/States";
import { costOf, tokensOf } from "@/ui/spent";
import { t } from "@/ui/text";
import { Running } from "./Running";
import css from "./Trials.module.css";

type Compared = Schemas["Compared"];

const JOBS: Record<Compared["job"], string> = {
  talking: t("talking"),
  coding: t("coding"),
  background: t("background work"),
};

export function Answers({ comparison, models }: { comparison: Compared; models: Model[] }) {
  const { id, state, answers, picked } = comparison;
  const pick = api.useMutation("post", "/api/trials/comparisons/{comparison}/pick");
  const top = useRef<HTMLDivElement>(null);
  const labelOf = (name: string) => models.find((model) => model.name === name)?.label ?? name;

  useEffect(() => {
    if (state === "running") top.current?.scrollIntoView({ block: "nearest" });
  }, [state]);

  if (state !== "done")
    return (
      <Card ref={top}>
        {state === "running" && <Running done={comparison.finished} total={comparison.total} />}
        {state === "stopped" && <p className="hint">{t("The comparison was stopped.")}</p>}
        <Problem error={comparison.error} />
      </Card>
    );

  return (
    <>
      <p className={css.asked}>{comparison.task}</p>
      <Problem error={comparison.failures.join(" ")} />
      <div className={css.answers} data-count={answers.length}>
        {answers.map(({ text, is_cut, by }, answer) => {
          const letter = t("Answer {{letter}}", { letter: "ABC".charAt(answer) });
          const won = answer === picked;
          return (
            <Card key={letter} role="group" aria-label={letter} tone={won ? "accent" : undefined}>
              <div className="cluster">
                <h3>
                  <strong>{by ? labelOf(by.model) : letter}</strong>
                </h3>
                {won && <Tag>{t("Your pick")}</Tag>}
              </div>
              <div className="stack">
                <Markdown text={text} />
                {is_cut && <p className="hint">{t("It went on, and was cut short here.")}</p>}
              </div>
              <div className="cluster">
                {by ? (
                  <p className="hint">
                    {facts(duration(by.seconds), tokensOf(by.used), costOf(by.used))}
                  </p>
                ) : (
                  <Button
                    onClick={() =>
                      pick.mutate({ params: { path: { comparison: id } }, body: { answer } })
                    }
                  >
                    {t("Pick this one")}
                  </Button>
                )}
                {won && by && <UseWinner name={by.model} job={comparison.job} />}
              </div>
            </Card>
          );
        })}
      </div>
    </>
  );
}

function UseWinner({ name, job }: { name: string; job: Compared["job"] }) {
  const use = api.useMutation("post", "/api/models/{name}/use");
  if (use.isSuccess)
    return (
      <p className="aside" role="status">
        <Check aria-hidden />
        {t("Now used for {{job}}", { job: JOBS[job] })}
      </p>
    );
  return (
    <Button
      look="primary"
      onClick={() => use.mutate({ params: { path: { name } }, body: { job } })}
    >
      {t("Use it for {{job}}", { job: JOBS[job] })}
    </Button>
  );
}
