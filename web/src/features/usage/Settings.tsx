// The Usage and costs section of Settings.
import { keepPreviousData } from "@tanstack/react-query";
import { Link, useSearchParams } from "wouter";
import { api, type Schemas } from "@/app/api";
import { Bar } from "@/ui/Bar";
import { Card, Section } from "@/ui/Card";
import { Figures } from "@/ui/Figures";
import { Choices } from "@/ui/Form";
import { Loaded } from "@/ui/States";
import { costOf, dollars, rounded } from "@/ui/spent";
import { t } from "@/ui/text";
import { Chart } from "./Chart";
import { Prices } from "./Prices";
import css from "./Usage.module.css";

const PERIODS = [
  { value: 1, label: t("Today") },
  { value: 7, label: t("7 days") },
  { value: 30, label: t("30 days") },
];
const LOOK_AGAIN = 15_000; // ms; a model call sends no event of its own

export default function UsageSettings() {
  const [address, setAddress] = useSearchParams();
  const days = PERIODS.find(({ value }) => value === Number(address.get("days")))?.value ?? 7;
  const report = api.useQuery(
    "get",
    "/api/usage",
    { params: { query: { days } } },
    { staleTime: 0, refetchInterval: LOOK_AGAIN, placeholderData: keepPreviousData },
  );

  return (
    <Loaded query={report}>
      {({ total, models, purposes, background, ...rest }) => (
        <>
          <Card className={css.overview}>
            <div className={css.head}>
              <h2 className="eyebrow">{t("What your models used")}</h2>
              <Choices
                label={t("Period")}
                choices={PERIODS}
                value={days}
                onChange={(next) => setAddress({ days: String(next) }, { replace: true })}
              />
            </div>
            <Totals total={total} />
            {total.calls > 0 && rest.days.length > 1 && <Chart days={rest.days} />}
          </Card>
          <Breakdown title={t("By model")} heading={t("Model")} rows={models} />
          <Breakdown
            title={t("By purpose")}
            heading={t("Used for")}
            rows={purposes.map((row) => ({ ...row, label: t(row.label) }))}
          />
          <Background {...background} />
          <Prices />
        </>
      )}
    </Loaded>
  );
}

function Totals({ total }: { total: Schemas["Tally"] }) {
  if (!total.calls)
    return <p className="hint">{t("Nothing used yet. Talk to Kith, and it is counted here.")}</p>;

  const figures = [
    [t("Estimated cost"), costOf(total)],
    [t("Tokens"), rounded(total.input + total.output)],
    [t("Requests"), rounded(total.calls)],
  ];
  return (
    <>
      <Figures figures={figures} className={css.figures} />
      {total.unpriced > 0 && (
        <p className="hint">
          {t("The cost leaves out what had no price when it was used. You can set prices below.")}
        </p>
      )}
    </>
  );
}

interface BreakdownProps {
  title: string;
  heading: string;
  rows: Schemas["UsedBy"][];
}

function Breakdown({ title, heading, rows }: BreakdownProps) {
  if (rows.length === 0) return null;
  return (
    <Section title={title}>
      <Card className={css.sheet}>
        <table className={css.table}>
          <thead>
            <tr>
              <th scope="col">{heading}</th>
              <th scope="col" className={css.wide}>
                {t("Requests")}
              </th>
              <th scope="col">{t("Tokens")}</th>
              <th scope="col">{t("Cost")}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.name}>
                <th scope="row">{row.label}</th>
                <td className={css.wide}>{rounded(row.calls)}</td>
                <td>{rounded(row.input + row.output)}</td>
                <td data-paid={!!row.cost}>{costOf(row)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Card>
    </Section>
  );
}

function Background(used: Schemas["BackgroundUse"]) {
  const caps = [
    { name: t("Tokens"), done: used.tokens, most: used.most_tokens, shown: rounded },
    { name: t("Cost"), done: used.dollars, most: used.most_dollars, shown: dollars },
  ];
  return (
    <Section
      title={t("Background work today")}
      about={t("Titles and summaries that would pass either cap wait for tomorrow.")}
    >
      <Card>
        <div className={css.caps}>
          {caps.map(({ name, done, most, shown }) => (
            <div key={name}>
              <span>{name}</span>
              <span className="hint">
                {t("{{done}} of {{total}}", { done: shown(done), total: shown(most) })}
              </span>
              <Bar aria-label={name} value={done} max={most} />
            </div>
          ))}
        </div>
        <p className="hint">
          <Link className="link" href="/settings/general#background.tokens">
            {t("Change these caps, or the budget for one reply")}
          </Link>
        </p>
      </Card>
    </Section>
  );
}
