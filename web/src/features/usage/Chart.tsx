// A bar for each day, of cost or of tokens.
import { useState } from "react";
import type { Schemas } from "@/app/api";
import { Choices } from "@/ui/Form";
import { facts } from "@/ui/format";
import { costOf, dollars, rounded, tokensOf } from "@/ui/spent";
import { t } from "@/ui/text";
import css from "./Usage.module.css";

type Day = Schemas["UsedOn"];

const MEASURES = [
  { value: true, label: t("Cost") },
  { value: false, label: t("Tokens") },
];

/** The day is already in the person's zone, so the browser's must not move it. */
function named({ day }: Day, parts: Intl.DateTimeFormatOptions): string {
  return new Date(day).toLocaleDateString(undefined, { ...parts, timeZone: "UTC" });
}

function told(day: Day): string {
  const date = named(day, { weekday: "short", day: "numeric", month: "short" });
  return day.calls ? facts(date, tokensOf(day), costOf(day)) : facts(date, t("Nothing used"));
}

export function Chart({ days }: { days: Day[] }) {
  const [wantsCost, setWantsCost] = useState(true);
  const [pointed, setPointed] = useState<string>();
  const paid = days.some((day) => day.cost);
  const byCost = paid && wantsCost;
  const height = (day: Day) => (byCost ? (day.cost ?? 0) : day.input + day.output);
  const highest = Math.max(...days.map(height));
  const current = days.find(({ day }) => day === pointed) ?? days.at(-1);

  function tick(day: Day, index: number): string {
    if (days.length <= 7) return named(day, { weekday: "short" });
    return index % 7 === 1 ? named(day, { day: "numeric", month: "short" }) : "";
  }

  return (
    <div className={css.chart}>
      <p className={css.scale} aria-hidden>
        {byCost ? dollars(highest) : t("{{tokens}} tokens", { tokens: rounded(highest) })}
      </p>
      <ol aria-label={t("By day")}>
        {days.map((day, index) => (
          <li
            key={day.day}
            data-current={day === current}
            onPointerEnter={() => setPointed(day.day)}
          >
            <span className="unseen">{told(day)}</span>
            <i style={{ height: `${(100 * height(day)) / (highest || 1)}%` }} />
            <small aria-hidden>{tick(day, index)}</small>
          </li>
        ))}
      </ol>
      <div className={css.head}>
        <p className="hint" aria-hidden>
          {current && told(current)}
        </p>
        {paid && (
          <Choices
            label={t("Bars show")}
            choices={MEASURES}
            value={byCost}
            onChange={setWantsCost}
          />
        )}
      </div>
    </div>
  );
}
