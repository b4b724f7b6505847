// The files that a step makes, changes, moves or deletes.
import type { Schemas } from "@/app/api";
import { Exact } from "@/ui/Exact";
import { facts } from "@/ui/format";
import { t } from "@/ui/text";
import { Box } from "./Box";
import css from "./Evidence.module.css";

const CHANGES = {
  created: t("New"),
  changed: t("Change"),
  deleted: t("Delete"),
  moved: t("Move"),
};
const FITS = 5;

export function ChangedFiles({ changes: { files, more } }: { changes: Schemas["Changes"] }) {
  const total = files.length + more;
  return (
    <>
      <Box className={css.files}>
        {files.map(({ path, change, to }) => (
          <div key={`${change} ${path}`} data-change={change}>
            <span>{CHANGES[change]}</span>
            <span>
              <Exact text={path} />
              {to !== null && <span className={css.arrow}>{" → "}</span>}
              {to !== null && <Exact text={to} />}
            </span>
          </div>
        ))}
      </Box>
      {(total > FITS || more > 0) && (
        <p className="hint">
          {facts(
            t("{{files}} files in all", { files: total.toLocaleString() }),
            more > 0 && t("{{more}} not listed", { more: more.toLocaleString() }),
          )}
        </p>
      )}
    </>
  );
}
