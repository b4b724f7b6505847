// What shows of a step in the flow of a conversation, without opening its details.
import { FilePen, Undo2 } from "lucide-react";
import { lazy } from "react";
import { Thumbnail } from "@/features/files";
import { Card, Tag } from "@/ui/Card";
import { Exact } from "@/ui/Exact";
import { t } from "@/ui/text";
import css from "./Result.module.css";
import { outcome, STATUSES, StatusIcon, type Step } from "./status";
import { UndoButton } from "./Undo";

const CommandCard = lazy(() => import("./CommandCard"));
const ComputerCard = lazy(() => import("./ComputerCard"));
const WeatherCard = lazy(() => import("./WeatherCard"));

export function StepResult({ step }: { step: Step }) {
  const { card } = step;
  if (card?.kind === "weather") return <WeatherCard weather={card} />;
  if (card?.kind === "computer") return <ComputerCard computer={card} />;
  if (card?.kind === "picture") {
    return (
      <div className={step.origin === "attachment" ? css.attached : undefined}>
        <Thumbnail name={card.path} step={step.copy_of ?? step.id} size={card} />
      </div>
    );
  }
  if (card?.kind === "command" && card.state !== "proposed") {
    return (
      <CommandCard id={step.id} card={card}>
        {step.undone && <Tag>{t("Undone")}</Tag>}
        <UndoButton step={step} />
      </CommandCard>
    );
  }
  return (
    <>
      {STATUSES[step.status].setback && <Setback step={step} />}
      {step.undo && <Receipt step={step} />}
    </>
  );
}

/** The reply after it may claim that all went well. */
function Setback({ step }: { step: Step }) {
  return (
    <p className="aside">
      <StatusIcon status={step.status} />
      <span>
        <strong>
          <Exact text={outcome(step)} />
        </strong>
        {/* A direct request's reply says the same. */}
        {step.origin !== "direct" && <span className={css.reason}>{step.output}</span>}
      </span>
    </p>
  );
}

function Receipt({ step }: { step: Step }) {
  return (
    <Card className={css.receipt} data-undone={step.undone}>
      {step.undone ? <Undo2 aria-hidden /> : <FilePen aria-hidden />}
      <p>
        <Exact text={step.title} />
      </p>
      {step.undone && <Tag>{t("Undone")}</Tag>}
      <UndoButton step={step} />
    </Card>
  );
}
