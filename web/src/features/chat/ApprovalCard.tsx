// The card on which Kith asks before it acts.
import { FilePen, Info, ShieldQuestion } from "lucide-react";
import { useEffect, useId, useState } from "react";
import { api } from "@/app/api";
import { Button } from "@/ui/Button";
import { Card } from "@/ui/Card";
import { t } from "@/ui/text";
import css from "./ApprovalCard.module.css";
import { focusComposer } from "./Composer";
import { Arguments, DiffView } from "./Evidence";
import type { Step } from "./thread";

const ANSWERS = [
  { answer: "once", label: t("Allow"), look: "primary" },
  { answer: "task", label: t("Allow for this task"), look: undefined },
  { answer: "no", label: t("Don't"), look: "quiet" },
] as const;

export function ApprovalCard({ step }: { step: Step }) {
  const question = useId();
  const reply = api.useMutation("post", "/api/chat/approvals/{approval}", {
    onSuccess: focusComposer, // the button that had the focus is about to go
  });
  const { approval, card } = step;
  if (!approval) return null;

  const params = { path: { approval: approval.id } };
  return (
    // The key takes the focus off Allow when a different change takes this one's place.
    <Card key={approval.id} tone="accent" role="group" aria-labelledby={question}>
      <div className={css.head}>
        {card ? <FilePen aria-hidden /> : <ShieldQuestion aria-hidden />}
        <h2 id={question}>{approval.question}</h2>
        <Countdown until={approval.expires} />
      </div>
      {card ? <DiffView diff={card} /> : <Arguments values={step.arguments} />}
      <p className={css.reason}>
        <Info aria-hidden />
        {approval.reason}
      </p>
      <div className={`cluster ${css.answers}`}>
        {ANSWERS.filter(({ answer }) => approval.answers.includes(answer)).map((offer) => (
          <Button
            key={offer.answer}
            look={offer.look}
            disabled={reply.isPending}
            onClick={() => reply.mutate({ params, body: { answer: offer.answer } })}
          >
            {offer.label}
          </Button>
        ))}
      </div>
    </Card>
  );
}

function Countdown({ until }: { until: string }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);

  const left = Math.max(0, Math.round((Date.parse(until) - now) / 1000));
  return (
    <span role="timer" title={t("With no answer by then, Kith takes it as a no.")}>
      {`${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`}
    </span>
  );
}
