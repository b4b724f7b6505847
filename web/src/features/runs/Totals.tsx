// What a run used in all, and how much of its budget that is.

import { Bar } from "@/ui/Bar";
import { duration, span } from "@/ui/format";
import { costOf, dollars } from "@/ui/spent";
import { t } from "@/ui/text";
import css from "./Run.module.css";
import type { Run } from "./run";

const number = (value: number) => value.toLocaleString();
const time = (seconds: number) => (seconds >= 600 ? span(seconds) : duration(seconds));

export function Totals({ run: { totals, origins }, metered }: { run: Run; metered?: boolean }) {
  const { steps, tokens, dollars: cost, seconds, estimated, tally } = totals;
  const tiles = [
    { name: t("Steps"), ...steps, write: number },
    { name: estimated ? t("Tokens, estimated") : t("Tokens"), ...tokens, write: number },
    { name: t("Cost"), ...cost, write: dollars },
    { name: t("Time"), ...seconds, write: time },
  ];
  return (
    <div>
      <dl className={css.totals} data-metered={metered}>
        {tiles.map(({ name, used, limit, write }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd className={css.figure}>{write === dollars ? costOf(tally) : write(used)}</dd>
            {metered && (
              <dd className={css.budget}>
                {limit > 0 && <Bar value={used} max={limit} aria-label={name} />}
                {limit > 0 ? t("Budget: {{limit}}", { limit: write(limit) }) : t("No limit")}
              </dd>
            )}
          </div>
        ))}
      </dl>
      {origins.length > 0 && (
        <p className={css.uncounted}>{t("What was taken over is not counted again.")}</p>
      )}
    </div>
  );
}
