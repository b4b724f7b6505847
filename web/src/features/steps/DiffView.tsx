// The lines that a step adds to a file and removes from it.
import type { Schemas } from "@/app/api";
import { BlankLines, Exact, MOST_BLANK_LINES } from "@/ui/Exact";
import { facts } from "@/ui/format";
import { t } from "@/ui/text";
import { Box } from "./Box";
import css from "./Evidence.module.css";

// What shows without scrolling, on a phone too.
const FITS = { lines: 6, characters: 250 };

/** A line that starts with @ either heads a hunk, or says in words what was left out. */
const isRemark = (line: string) => line.startsWith("@") && !line.startsWith("@@ -");
const isBlank = (line: string) => /^.[ \t]*$/.test(line);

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
    (lines.length > FITS.lines || lines.join("").length > FITS.characters) &&
      t("Lines: {{added}} added, {{removed}} removed", { added: count("+"), removed: count("-") }),
    ...diff.lines.filter(isRemark).map((line) => line.replaceAll("@@", "").trim()),
  );
  return (
    <>
      <Box className={css.diff}>
        {runsOf(lines).map((run, index) =>
          run.length > MOST_BLANK_LINES ? (
            <div key={index} data-mark={run[0][0]}>
              <span>{run[0][0]}</span>
              <span>
                <BlankLines count={run.length} />
              </span>
            </div>
          ) : (
            run.map((line, within) => (
              <div key={`${index} ${within}`} data-mark={line[0]}>
                <span>{line[0] === "@" ? "⋯" : line[0]}</span>
                {line[0] !== "@" && <Exact text={line.slice(1)} />}
              </div>
            ))
          ),
        )}
      </Box>
      {summary && <p className="hint">{summary}</p>}
    </>
  );
}

/** Each line by itself, except that neighbouring blank ones with the same mark go together. */
function runsOf(lines: string[]) {
  const runs: [string, ...string[]][] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run && isBlank(line) && isBlank(run[0]) && line[0] === run[0][0]) run.push(line);
    else runs.push([line]);
  }
  return runs;
}
