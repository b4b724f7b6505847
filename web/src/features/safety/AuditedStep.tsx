// One step in Activity: what it was, what the gate decided, and who answered what.
import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import type { Schemas } from "@/app/api";
import {
  Decisions,
  outcome,
  progressOf,
  StatusIcon,
  StepDetails,
  UndoButton,
} from "@/features/steps";
import { Boundary } from "@/ui/Boundary";
import { Tag } from "@/ui/Card";
import { Exact } from "@/ui/Exact";
import { clock, duration, facts } from "@/ui/format";
import { t } from "@/ui/text";
import css from "./Activity.module.css";

export function AuditedStep({ step, conversation }: Schemas["Audited"]) {
  const [open, setOpen] = useState(false);
  const { card } = step;
  const ended = card?.kind === "command" && card.state !== "proposed" && commandEnding(card);

  return (
    <li className={css.step}>
      <time dateTime={step.time}>{clock(step.time)}</time>
      <StatusIcon status={progressOf(step)} />
      <div className={css.title}>
        <Exact text={outcome(step)} />
        {ended && <Tag>{ended}</Tag>}
        {step.undone && <Tag>{t("Undone")}</Tag>}
      </div>
      <div className={css.undo}>
        <UndoButton step={step} />
      </div>
      <div className={css.story}>
        <Decisions step={step} />
        {step.status === "failed" && <p className={css.failure}>{step.output}</p>}
        <div className={css.foot}>
          <Link className="one-line" href={`/c/${conversation.id}?entry=${step.id}`}>
            {facts(conversation.app, conversation.title)}
          </Link>
          <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
            {t("Details")}
            <ChevronRight aria-hidden />
          </button>
        </div>
        {open && (
          <div className="stack">
            <p>{facts(step.tool, step.seconds !== null && duration(step.seconds))}</p>
            <Boundary>
              <StepDetails step={step} />
            </Boundary>
          </div>
        )}
      </div>
    </li>
  );
}

function commandEnding({ state, exit_code: code }: Schemas["Command"]): string | false {
  if (state === "exited") return !!code && t("Exit code {{code}}", { code });
  return state === "running" ? t("Running") : t("Stopped");
}
