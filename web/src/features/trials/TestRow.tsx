// One model: what its test would cost, and how the last one went.
import { ChevronRight } from "lucide-react";
import { api, type Schemas } from "@/app/api";
import { type Model, placeOf } from "@/features/models";
import { Button } from "@/ui/Button";
import { Row } from "@/ui/Card";
import { Figures } from "@/ui/Figures";
import { duration, facts } from "@/ui/format";
import { grouped } from "@/ui/grouped";
import { Problem } from "@/ui/States";
import { costOf, dollars, rounded, tokensOf } from "@/ui/spent";
import { t } from "@/ui/text";
import { Running } from "./Running";
import css from "./Trials.module.css";

type Score = Schemas["Score"];

function inWords({ cost, tokens }: Schemas["Estimate"]): string {
  if (cost === null)
    return t("About {{tokens}} tokens, price unknown", { tokens: rounded(tokens) });
  return cost ? t("A test costs about {{cost}}", { cost: dollars(cost) }) : t("Free to test");
}

export function TestRow({ model, score, busy }: { model: Model; score?: Score; busy: boolean }) {
  const which = { params: { path: { name: model.name } } };
  // Every answer refreshes the trials, so this rests while one runs.
  const estimate = api.useQuery("get", "/api/trials/tests/{name}/estimate", which, {
    staleTime: 0,
    enabled: !busy,
  });
  const start = api.useMutation("post", "/api/trials/tests/{name}");

  return (
    <Row
      title={model.label}
      about={facts(placeOf(model), estimate.data && inWords(estimate.data))}
      below={
        estimate.error ? <Problem error={estimate.error.message} /> : score && <Result {...score} />
      }
    >
      <Button disabled={busy || !estimate.data} onClick={() => start.mutate(which)}>
        {score ? t("Test again") : t("Test")}
      </Button>
    </Row>
  );
}

function Result(score: Score) {
  const { state, asked, right, total, first_word_seconds: seconds, used } = score;
  if (state === "running") return <Running done={asked} total={total} />;

  const figures = [
    asked > 0 && [t("Right tool calls"), t("{{done}} of {{total}}", { done: right, total: asked })],
    seconds !== null && [t("First word, typically"), duration(seconds)],
    used.calls > 0 && [tokensOf(used), costOf(used)],
  ].filter((figure) => !!figure);

  return (
    <div className="stack" role="status">
      <Problem error={score.error} />
      {state === "stopped" && (
        <p className="hint">{t("Stopped after {{asked}} of {{total}}.", { asked, total })}</p>
      )}
      {state === "done" && !score.tools && (
        <p>{t("It cannot use tools, so it was sent one request. It can still chat.")}</p>
      )}
      {figures.length > 0 && <Figures figures={figures} className={css.figures} />}
      {right < asked && <Misses requests={score.requests} />}
    </div>
  );
}

function Misses({ requests }: { requests: Score["requests"] }) {
  const misses = requests.filter(({ miss }) => miss);
  return (
    <details className={css.misses}>
      <summary className="aside">
        <ChevronRight aria-hidden />
        {t("What it missed ({{misses}})", { misses: misses.length })}
      </summary>
      {grouped(misses, ({ area }) => t(area)).map(([area, members]) => (
        <div key={area}>
          <h3 className="eyebrow">{area}</h3>
          <ul>
            {members.map(({ request, miss }) => (
              <li key={request}>
                <p>{request}</p>
                <p className="hint">{miss}</p>
              </li>
            ))}
          </ul>
        </div>
      ))}
    </details>
  );
}
