// One step of a run: the gate's decision, who answered what, its files, arguments and result.
import {
  ApprovalCard,
  Decisions,
  outcome,
  progressOf,
  StatusIcon,
  StepDetails,
} from "@/features/steps";
import { Boundary } from "@/ui/Boundary";
import { Exact } from "@/ui/Exact";
import { t } from "@/ui/text";
import { More, Point } from "./Point";
import type { Run, Step } from "./run";
import css from "./Timeline.module.css";

export function ToolCall({ run, step, open }: { run: Run; step: Step; open: boolean }) {
  const waiting = step.status === "waiting";
  return (
    <Point
      run={run}
      id={step.id}
      icon={<StatusIcon status={progressOf(step)} />}
      title={outcome(step)}
      tag={step.undone && t("Undone")}
      seconds={step.seconds}
    >
      {waiting ? (
        <Boundary>
          <ApprovalCard step={step} />
        </Boundary>
      ) : (
        <>
          <div className={css.fact}>
            {!step.copy_of && <Decisions step={step} />}
            {step.paths.map((path) => (
              <p key={path}>
                <strong>{t("File")}</strong>
                <Exact text={path} />
              </p>
            ))}
          </div>
          <More label={t("Arguments and result")} open={open}>
            <div className="stack">
              <code className={css.fact}>
                <Exact text={step.tool} />
              </code>
              <StepDetails step={step} />
            </div>
          </More>
        </>
      )}
    </Point>
  );
}
