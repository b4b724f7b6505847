// What the gate decided about a step and why, then each question and who answered it.
import type { Schemas } from "@/app/api";
import { Exact } from "@/ui/Exact";
import { clock } from "@/ui/format";
import { t } from "@/ui/text";

const VERDICTS = {
  go: t("Went ahead"),
  ask: t("Needed a yes"),
  ask_pin: t("Needed a yes"),
  refuse: t("Blocked"),
};
const ANSWERS = {
  once: t("Allowed once"),
  task: t("Allowed for the task"),
  always: t("Allowed always"),
  no: t("Denied"),
};

export function Decisions({ step }: { step: Schemas["Step"] }) {
  const { decision, approval } = step;
  const asked = approval ? [...step.earlier_approvals, approval] : [];
  return (
    <>
      {decision && (
        <p>
          <strong>{VERDICTS[decision.verdict]}</strong>
          <Exact text={decision.reason} />
        </p>
      )}
      {asked.map((each) => (
        <p key={each.id}>
          <strong>{answerTo(each, step.status === "waiting")}</strong>
          <q>
            <Exact text={each.question} />
          </q>
        </p>
      ))}
    </>
  );
}

function answerTo({ answer, answered, answered_by }: Schemas["Approval"], open: boolean): string {
  if (!answer || !answered) return open ? t("No answer yet") : t("Not answered");
  return t("{{answer}} from {{who}} at {{time}}", {
    answer: ANSWERS[answer],
    who: t(answered_by ?? ""),
    time: clock(answered),
  });
}
