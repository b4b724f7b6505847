// What a step would do or did, shown exactly: a diff, its arguments, its output.
import type { Schemas } from "@/app/api";
import { t } from "@/ui/text";
import css from "./Evidence.module.css";
import type { Step } from "./thread";

// A box that scrolls must be within reach of the keyboard.
const BOX = { className: css.box, tabIndex: 0 };

export function DiffView({ diff }: { diff: Schemas["Diff"] }) {
  const lines = diff.lines.filter((line, index) => index > 0 || !line.startsWith("@"));
  if (lines.length === 0) {
    return <p className="hint">{diff.new_file ? t("An empty file.") : t("No line changes.")}</p>;
  }
  return (
    <div {...BOX}>
      {lines.map((line, index) => (
        <div key={index} className={css.line} data-mark={line[0]}>
          <span>{line[0] === "@" ? "⋯" : line[0]}</span>
          {line[0] !== "@" && <span>{line.slice(1)}</span>}
        </div>
      ))}
    </div>
  );
}

export function Arguments({ values }: { values: Step["arguments"] }) {
  return Object.entries(values).map(([name, value]) => (
    <Excerpt
      key={name}
      label={name.replaceAll("_", " ")}
      text={typeof value === "string" ? value : JSON.stringify(value, null, 2)}
    />
  ));
}

export function Excerpt({ label, text }: { label?: string; text: string }) {
  if (!text) return null;
  return (
    <div className={css.excerpt}>
      {label && <span>{label}</span>}
      <div {...BOX}>
        <pre>{text}</pre>
      </div>
    </div>
  );
}
