// The ring beside a conversation's title, which shows how full the model's window is.
import { useState } from "react";
import { Button } from "@/ui/Button";
import { Dialog, DialogActions } from "@/ui/Dialog";
import { percent } from "@/ui/format";
import { t } from "@/ui/text";
import css from "./Ring.module.css";
import type { Entry, Thread } from "./thread";
import { useSay } from "./useSay";

const NEARLY_FULL = 70; // percent; a small window is summarised at 75

function fillOf(entry: Entry | undefined) {
  const counts = entry?.kind === "reply" || (entry?.kind === "summary" && !entry.undone);
  return counts ? entry.fill : null;
}

interface Props {
  conversation: string;
  thread: Thread;
  own: boolean;
}

export function Ring({ conversation, thread, own }: Props) {
  const [open, setOpen] = useState(false);
  const say = useSay(conversation);
  const fill = fillOf(thread.entries.findLast(fillOf));
  if (!fill) return null;

  const share = Math.min(100, (100 * fill.tokens) / fill.window);
  const label = t("The model's window is {{share}} full", { share: percent(share) });
  return (
    <>
      <Button
        look="quiet"
        className="icon"
        aria-label={label}
        title={label}
        onClick={() => setOpen(true)}
      >
        <Arc share={share} />
      </Button>
      {open && (
        <Dialog title={label} onClose={() => setOpen(false)}>
          <div className={css.numbers}>
            <Arc share={share} />
            <p>
              <strong>
                {t("{{tokens}} of {{window}} tokens", {
                  tokens: fill.tokens.toLocaleString(),
                  window: fill.window.toLocaleString(),
                })}
              </strong>
              <span className="hint">
                {t(
                  "The window is how much the model can read at once. Before it fills, Kith summarises the earlier messages. Nothing is deleted.",
                )}
              </span>
            </p>
          </div>
          {own && thread.running && (
            <p className="hint">{t("You can summarise once Kith has finished this reply.")}</p>
          )}
          <DialogActions leave={t("Close")}>
            {own && (
              <Button
                look="primary"
                disabled={thread.running}
                onClick={() => {
                  say.run("/compact");
                  setOpen(false);
                }}
              >
                {t("Summarise now")}
              </Button>
            )}
          </DialogActions>
        </Dialog>
      )}
    </>
  );
}

function Arc({ share }: { share: number }) {
  return (
    <svg className={css.ring} viewBox="0 0 20 20" data-full={share >= NEARLY_FULL} aria-hidden>
      <circle cx={10} cy={10} r={8} />
      <circle cx={10} cy={10} r={8} pathLength={100} strokeDasharray={`${share} 100`} />
    </svg>
  );
}
