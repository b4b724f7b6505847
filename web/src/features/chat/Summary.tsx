// The line in a conversation at which its earlier messages were summarised.
import { FoldVertical, UnfoldVertical } from "lucide-react";
import { useState } from "react";
import { api } from "@/app/api";
import { Button } from "@/ui/Button";
import { Dialog, DialogActions } from "@/ui/Dialog";
import { Markdown } from "@/ui/markdown/Markdown";
import { t } from "@/ui/text";
import css from "./Summary.module.css";
import type { Summary } from "./thread";

export function SummaryDivider({ summary }: { summary: Summary }) {
  const { id, undone } = summary;
  const [open, setOpen] = useState(false);
  const { mutate } = api.useMutation("put", "/api/chat/summaries/{summary}/undone");
  return (
    <div className={css.divider}>
      <div>
        <p className="aside" aria-live="polite">
          {undone ? <UnfoldVertical aria-hidden /> : <FoldVertical aria-hidden />}
          {undone ? t("This summary is undone") : t("Earlier messages were summarised")}
        </p>
        <span>
          <Button look="quiet" onClick={() => setOpen(true)}>
            {t("Show summary")}
          </Button>
          <Button
            look="quiet"
            aria-label={undone ? t("Redo the summary") : t("Undo the summary")}
            onClick={() => mutate({ params: { path: { summary: id } }, body: { undone: !undone } })}
          >
            {undone ? t("Redo") : t("Undo")}
          </Button>
        </span>
      </div>
      {open && <SummaryText summary={summary} onClose={() => setOpen(false)} />}
    </div>
  );
}

function SummaryText({ summary, onClose }: { summary: Summary; onClose(): void }) {
  const { text, model, excerpts, undone } = summary;
  return (
    <Dialog title={t("Summary of the earlier messages")} onClose={onClose}>
      {/* The focus starts here, and not at a button below a long text. */}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard */}
      <div className={css.text} tabIndex={0}>
        <p className="hint">
          {undone
            ? t("It is undone, so the model reads the messages themselves, as far as they fit.")
            : t("The model reads this in place of the earlier messages.")}{" "}
          {t("Nothing was deleted: they are all still here, and in Search.")}
        </p>
        {text && (
          <>
            <h3 className="eyebrow">{t("Written by {{model}}", { model: model ?? "" })}</h3>
            <Markdown text={text} />
          </>
        )}
        {excerpts.length > 0 && (
          <>
            <h3 className="eyebrow">{t("Excerpts, picked without a model")}</h3>
            <p className="hint">{t("They speak to the model, so “They” is you.")}</p>
            <ul className={css.excerpts}>
              {excerpts.map((excerpt, index) => (
                <li key={index} dir="auto">
                  {excerpt}
                </li>
              ))}
            </ul>
          </>
        )}
      </div>
      <DialogActions leave={t("Close")} />
    </Dialog>
  );
}
