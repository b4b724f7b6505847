// The quiet line under a turn, the details that it opens, and steps that did not go through.
import { Ban, Check, ChevronRight, CircleAlert, Clock, type LucideIcon } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { CopyButton } from "@/ui/CopyButton";
import { duration, facts } from "@/ui/format";
import { Spinner } from "@/ui/States";
import { t } from "@/ui/text";
import { Arguments, DiffView, Excerpt } from "./Evidence";
import css from "./Steps.module.css";
import type { Entry, Reply, Step } from "./thread";

const STATUSES: Record<Step["status"], { words: string; icon: LucideIcon; setback?: true }> = {
  pending: { words: t("Next"), icon: Clock },
  waiting: { words: t("Waiting for you"), icon: Clock },
  running: { words: t("Running"), icon: Clock },
  done: { words: t("Done"), icon: Check },
  failed: { words: t("Failed"), icon: CircleAlert, setback: true },
  denied: { words: t("Not allowed"), icon: Ban, setback: true },
  refused: { words: t("Refused"), icon: Ban, setback: true },
};

function StatusIcon({ status }: { status: Step["status"] }) {
  const Icon = STATUSES[status].icon;
  return status === "running" ? <Spinner /> : <Icon data-status={status} aria-hidden />;
}

function outcome(step: Step): string {
  return t("{{status}}: {{step}}", { status: STATUSES[step.status].words, step: step.title });
}

/** Shown in the flow of the turn, since the reply after it may claim that all went well. */
export function Setback({ step }: { step: Step }) {
  if (!STATUSES[step.status].setback) return null;
  return (
    <p className={css.aside}>
      <StatusIcon status={step.status} />
      <span>
        <strong>{outcome(step)}</strong>
        <span className={css.reason}>{step.output}</span>
      </span>
    </p>
  );
}

export function StepLine({ entries, running }: { entries: Entry[]; running: boolean }) {
  const [open, setOpen] = useState(false);
  const summary = useRef<HTMLElement>(null);

  // After the next frame, by when the list has followed its own end and may have hidden the top.
  useEffect(() => {
    const reveal = () => summary.current?.scrollIntoView({ block: "nearest" });
    if (open) requestAnimationFrame(() => setTimeout(reveal));
  }, [open]);

  const replies = entries.filter((entry) => entry.kind === "reply");
  const steps = entries.filter((entry) => entry.kind === "step");
  const quiet = steps.filter(({ status }) => status !== "waiting" && !STATUSES[status].setback);
  const said = replies.map((reply) => reply.text.trim()).filter(Boolean);
  const thought = replies.some((reply) => reply.reasoning);
  if (!quiet.length && !thought && (running || !(said.length || steps.length))) return null;

  const timed = ({ title, seconds }: Step) =>
    seconds && seconds >= 0.05 ? `${title} ${duration(seconds)}` : title;
  const unfinished = quiet.find((step) => step.status !== "done");
  return (
    <div className={css.line}>
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary ref={summary}>
          {quiet.length > 0 && <StatusIcon status={unfinished?.status ?? "done"} />}
          <span className="one-line">{facts(...quiet.map(timed)) || t("Details")}</span>
          <ChevronRight className={css.chevron} aria-hidden />
        </summary>
        {open && (
          <ol className={css.details}>
            {entries.map((entry) => {
              if (entry.kind === "step") return <StepDetails key={entry.id} step={entry} />;
              if (entry.kind === "reply") return <ReplyDetails key={entry.id} reply={entry} />;
              return null;
            })}
          </ol>
        )}
      </details>
      {!running && said.length > 0 && (
        <CopyButton text={said.join("\n\n")} label={t("Copy reply")} />
      )}
    </div>
  );
}

function StepDetails({ step }: { step: Step }) {
  const understood = Object.keys(step.arguments).length > 0 || step.status !== "failed";
  return (
    <li>
      <p className={css.heading}>
        <strong>{step.status === "done" ? step.title : outcome(step)}</strong>
        <span>{facts(step.tool, step.seconds !== null && duration(step.seconds))}</span>
      </p>
      {understood ? (
        <Arguments values={step.arguments} />
      ) : (
        <Excerpt label={t("What the model sent")} text={step.call.arguments} />
      )}
      {step.card && <DiffView diff={step.card} />}
      <Excerpt label={t("Result")} text={step.output} />
    </li>
  );
}

function ReplyDetails({ reply }: { reply: Reply }) {
  const { model, usage, seconds, reasoning } = reply;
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
            seconds !== null && duration(seconds),
          )}
        </span>
      </p>
      {reasoning && (
        <details>
          <summary>
            {t("Reasoning")}
            <ChevronRight className={css.chevron} aria-hidden />
          </summary>
          <Excerpt text={reasoning} />
        </details>
      )}
    </li>
  );
}
