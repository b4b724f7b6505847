// The quick test of a model: its button, and what it found.
import { api, INLINE, type Schemas } from "@/app/api";
import { Button } from "@/ui/Button";
import { duration, facts } from "@/ui/format";
import { Problem, Wait } from "@/ui/States";
import { costOf } from "@/ui/spent";
import { t } from "@/ui/text";
import css from "./Models.module.css";
import type { Job, Model } from "./useModels";

export function useQuickTest(model: Model | undefined, job: Job = "talking") {
  const test = api.useMutation("post", "/api/models/{name}/test", INLINE);
  if (!model) return {};
  const { name } = model;
  const isCurrent = test.variables?.params.path.name === name;

  const button = (
    <Button
      disabled={isCurrent && test.isPending}
      onClick={() => test.mutate({ params: { path: { name } }, body: { job } })}
    >
      {t("Test")}
    </Button>
  );
  const found = isCurrent && (
    <div role="status">
      {test.isPending && <Wait text={t("Asking it to say something")} />}
      <Problem error={test.error?.message} />
      {test.data && (
        <>
          <p className="hint">{summary(test.data, model, job)}</p>
          <q className={css.sample}>{test.data.reply.trim()}</q>
        </>
      )}
    </div>
  );
  return { button, found };
}

function summary(trial: Schemas["Trial"], model: Model, job: Job): string {
  return facts(
    job === "pictures" ? t("It answers, though no picture was sent") : t("It works"),
    t("First word in {{time}}", { time: duration(trial.first_word_seconds) }),
    model.local && !trial.cost
      ? t("Free, on this computer")
      : costOf({ cost: trial.cost, unpriced: 0 }),
  );
}
