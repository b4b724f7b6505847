// What a step would do or did, shown exactly: its card, its arguments, its output.
import { ArrowRight } from "lucide-react";
import type { Schemas } from "@/app/api";
import { Exact } from "@/ui/Exact";
import { t } from "@/ui/text";
import { Box } from "./Box";
import { ChangedFiles } from "./ChangedFiles";
import { ProposedCommand } from "./Command";
import { DiffView } from "./DiffView";
import css from "./Evidence.module.css";
import type { Step } from "./status";

export function Evidence({ card }: { card: NonNullable<Step["card"]> }) {
  switch (card.kind) {
    case "diff":
      return <DiffView diff={card} />;
    case "changes":
      return <ChangedFiles changes={card} />;
    case "command":
      return <ProposedCommand command={card} />;
    case "outgoing":
      return <Outgoing {...card} />;
    case "setting":
      return <SettingChange {...card} />;
    default:
      return null; // the rest are results, whose words are the step's output
  }
}

function Outgoing({ to, text }: Schemas["Outgoing"]) {
  const [, scheme = "", rest = ""] = text.match(/^(https?:\/\/)(.*)$/s) ?? [];
  if (rest.startsWith(to) && /^([:/?#]|$)/.test(rest.slice(to.length))) {
    return (
      <Box whole>
        {scheme}
        <strong>
          <Exact text={to} />
        </strong>
        <Exact text={rest.slice(to.length)} />
      </Box>
    );
  }
  return (
    <dl className={css.rows}>
      <Excerpt label={t("Sends")} text={text} whole />
      <Excerpt label={t("To")} text={to} whole />
    </dl>
  );
}

function SettingChange({ description, before, after }: Schemas["SettingChange"]) {
  return (
    <>
      <p className={css.change}>
        <span className="unseen">{t("From")}</span>
        <span>
          <Exact text={before || t("Not set")} />
        </span>
        <ArrowRight aria-hidden />
        <span className="unseen">{t("to")}</span>
        <strong>
          <Exact text={after || t("Not set")} />
        </strong>
      </p>
      <p className="hint">{t(description)}</p>
    </>
  );
}

export function Arguments({ values, whole }: { values: Step["arguments"]; whole?: boolean }) {
  const rows = Object.entries(values).flatMap(([name, value]) => flattened(name, value));
  if (rows.length === 0) return null;
  return (
    <dl className={css.rows}>
      {rows.map(([name, text], index) => (
        <Excerpt key={index} label={name.replaceAll("_", " ")} text={text} whole={whole} />
      ))}
    </dl>
  );
}

/** A row for each plain value, however deep it lies. */
function flattened(name: string, value: unknown): [string, string][] {
  if (typeof value === "boolean") return [[name, value ? t("Yes") : t("No")]];
  if (typeof value !== "object" || value === null) return [[name, String(value ?? "")]];
  return Object.entries(value).flatMap(([key, inner]) =>
    flattened(`${name} ${Array.isArray(value) ? Number(key) + 1 : key}`, inner),
  );
}

/** One row of a list of `css.rows`. */
export function Excerpt({ label, text, whole }: { label: string; text: string; whole?: boolean }) {
  return (
    <div>
      <dt>
        <Exact text={label} />
      </dt>
      <dd>
        <Box whole={whole}>{text ? <Exact text={text} lines /> : <em>{t("Empty")}</em>}</Box>
      </dd>
    </div>
  );
}
