// What a step would do or did, shown exactly: a diff, its arguments, its output.
import type { Schemas } from "@/app/api";
import { facts } from "@/ui/format";
import { t } from "@/ui/text";
import css from "./Evidence.module.css";
import type { Step } from "./thread";

// A box that scrolls must be within reach of the keyboard.
const BOX = { className: css.box, tabIndex: 0 };

const FITS = 10; // lines that show without scrolling

/** A line that starts with @ either heads a hunk, or says in words what was left out. */
const isRemark = (line: string) => line.startsWith("@") && !line.startsWith("@@ -");

export function DiffView({ diff }: { diff: Schemas["Diff"] }) {
  const lines = diff.lines.filter(
    (line, index) => !isRemark(line) && (index > 0 || line[0] !== "@"),
  );
  if (diff.lines.length === 0) {
    return <p className="hint">{diff.new_file ? t("An empty file.") : t("No line changes.")}</p>;
  }

  // These go under the box, where they are seen without scrolling to its end.
  const count = (mark: string) => lines.filter((line) => line[0] === mark).length.toLocaleString();
  const summary = facts(
    lines.length > FITS &&
      t("Lines: {{added}} added, {{removed}} removed", { added: count("+"), removed: count("-") }),
    ...diff.lines.filter(isRemark).map((line) => line.replaceAll("@@", "").trim()),
  );
  return (
    <>
      <div {...BOX}>
        {lines.map((line, index) => (
          <div key={index} className={css.line} data-mark={line[0]}>
            <span>{line[0] === "@" ? "⋯" : line[0]}</span>
            {line[0] !== "@" && <span>{line.slice(1)}</span>}
          </div>
        ))}
      </div>
      {summary && <p className="hint">{summary}</p>}
    </>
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
