// All that is known of one step: its arguments, its card and what the model was told.
import { t } from "@/ui/text";
import { ChangedFiles } from "./ChangedFiles";
import { Arguments, Evidence, Excerpt } from "./Evidence";
import css from "./Evidence.module.css";
import type { Step } from "./status";

export default function StepDetails({ step }: { step: Step }) {
  const { card, output } = step;
  const understood = Object.keys(step.arguments).length > 0 || step.status !== "failed";
  return (
    <>
      {card?.kind !== "command" && <Arguments values={step.arguments} />}
      {card && card.kind !== "outgoing" && <Evidence card={card} />}
      {card?.kind === "command" && card.changes && <ChangedFiles changes={card.changes} />}
      {(output || !understood) && (
        <dl className={css.rows}>
          {!understood && <Excerpt label={t("What the model sent")} text={step.call.arguments} />}
          {output && <Excerpt label={t("Result")} text={output} />}
        </dl>
      )}
    </>
  );
}
