// The quiet line under a turn, and the details that it opens.
import { ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { outcome, progressOf, STATUSES, StatusIcon, StepDetails } from "@/features/steps";
import { Boundary } from "@/ui/Boundary";
import { Exact } from "@/ui/Exact";
import { duration, facts } from "@/ui/format";
import { grouped } from "@/ui/grouped";
import { t } from "@/ui/text";
import css from "./Steps.module.css";
import type { Entry, Reply, Step } from "./thread";
import { useBegun, useWords } from "./useThread";

const TAKEN_OVER = t("taken over");

interface Props {
  entries: Entry[];
  running: boolean;
  /** Buttons for the end of the line. */
  children: ReactNode;
}

export function StepLine({ entries, running, children }: Props) {
  const reasoning = useBegun("reasoning");
  const [open, setOpen] = useState(false);
  const summary = useRef<HTMLElement>(null);

  // After the next frame, by when the list has followed its own end and may have hidden the top.
  useEffect(() => {
    const reveal = () => summary.current?.scrollIntoView({ block: "nearest" });
    if (open) requestAnimationFrame(() => setTimeout(reveal));
  }, [open]);

  const replies = entries.filter((entry) => entry.kind === "reply");
  const steps = entries.filter((entry) => entry.kind === "step");
  const quiet = steps.filter(
    ({ status, copy_of }) => !copy_of && status !== "waiting" && !STATUSES[status].setback,
  );
  const thought = replies.some((reply) => reply.reasoning || reply.id === reasoning);
  if (running && !quiet.length && !thought) return null;
  if (!replies.length && !steps.length)
    return children && <div className={css.line}>{children}</div>;

  const unfinished = quiet.map(progressOf).find((status) => status !== "done");
  return (
    <div className={css.line}>
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary ref={summary}>
          {quiet.length > 0 && <StatusIcon status={unfinished ?? "done"} />}
          <span className="one-line">
            {facts(...grouped(quiet, ({ title }) => title).map(counted)) || t("Details")}
          </span>
          <ChevronRight className={css.chevron} aria-hidden />
        </summary>
        {open && (
          <ol className={css.details}>
            {entries.map((entry) => {
              if (entry.kind === "step") return <StepItem key={entry.id} step={entry} />;
              if (entry.kind === "reply") return <ReplyDetails key={entry.id} reply={entry} />;
              return null;
            })}
          </ol>
        )}
      </details>
      {children}
    </div>
  );
}

/** Steps with one title are named once, with their number and their time together. */
function counted([title, steps]: [string, Step[]]): string {
  const seconds = steps.reduce((sum, step) => sum + (step.seconds ?? 0), 0);
  const named = steps.length > 1 ? `${title} (×${steps.length})` : title;
  return seconds >= 0.05 ? `${named} ${duration(seconds)}` : named;
}

function StepItem({ step }: { step: Step }) {
  return (
    <li>
      <p className={css.heading}>
        <strong>
          <Exact text={outcome(step)} />
        </strong>
        <span>
          {facts(
            step.tool,
            step.copy_of ? TAKEN_OVER : step.seconds !== null && duration(step.seconds),
          )}
        </span>
      </p>
      <Boundary>
        <StepDetails step={step} />
      </Boundary>
    </li>
  );
}

function ReplyDetails({ reply }: { reply: Reply }) {
  const { model, usage, seconds, reasoning, copy_of } = useWords(reply);
  const tokens = usage && {
    input: usage.input.toLocaleString(),
    output: usage.output.toLocaleString(),
  };
  return (
    <li>
      <p className={css.heading}>
        <strong>{model ? t("Asked {{model}}", { model }) : t("Answered without a model")}</strong>
        <span>
          {facts(
            tokens && t("{{input}} tokens in, {{output}} out", tokens),
            copy_of ? TAKEN_OVER : seconds !== null && duration(seconds),
          )}
        </span>
      </p>
      {reasoning && (
        <details>
          <summary>
            {t("Reasoning")}
            <ChevronRight className={css.chevron} aria-hidden />
          </summary>
          <p className={css.reasoning}>{reasoning}</p>
        </details>
      )}
    </li>
  );
}
