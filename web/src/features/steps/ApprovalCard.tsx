// The card on which Kith asks before it acts.
import {
  FilePen,
  Files,
  Globe,
  Info,
  type LucideIcon,
  Settings2,
  ShieldQuestion,
  SquareTerminal,
} from "lucide-react";
import { useEffect, useId, useState } from "react";
import { api, type Schemas } from "@/app/api";
import { Button } from "@/ui/Button";
import { Card } from "@/ui/Card";
import { Exact } from "@/ui/Exact";
import { Field, UNSAVED } from "@/ui/Form";
import { t } from "@/ui/text";
import css from "./ApprovalCard.module.css";
import { Arguments, Evidence } from "./Evidence";
import { GrantSources } from "./GrantSources";
import type { Step } from "./status";

type Approval = Schemas["Approval"];

const ICONS: Record<string, LucideIcon> = {
  diff: FilePen,
  changes: Files,
  command: SquareTerminal,
  outgoing: Globe,
  setting: Settings2,
};

const ANSWERS = {
  once: { label: t("Allow"), look: "primary" },
  task: { label: t("Allow for this task"), look: undefined },
  always: { label: t("Always allow"), look: undefined },
  no: { label: t("Don't"), look: "quiet" },
} as const;

interface Props {
  step: Step;
  onAnswered?(): void;
}

export default function ApprovalCard({ step, onAnswered }: Props) {
  const question = useId();
  const { approval, card } = step;
  if (!approval) return null;

  const Icon = ICONS[card?.kind ?? ""] ?? ShieldQuestion;
  return (
    // The key drops the focus and any password when another question takes this one's place.
    <Card key={approval.id} tone="accent" role="group" aria-labelledby={question}>
      <div className={css.head}>
        <Icon aria-hidden />
        <h2 id={question}>
          <Exact text={approval.question} />
        </h2>
        <Countdown until={approval.expires} />
      </div>
      {card ? <Evidence card={card} /> : <Arguments values={step.arguments} whole />}
      <p className="aside">
        <Info aria-hidden />
        <Exact text={approval.decision.reason} />
      </p>
      <Answers approval={approval} onAnswered={onAnswered} />
    </Card>
  );
}

function Answers({ approval, onAnswered }: { approval: Approval; onAnswered?(): void }) {
  const scopes = useId();
  const [secret, setSecret] = useState("");
  const reply = api.useMutation("post", "/api/chat/approvals/{approval}", {
    gcTime: 0,
    onSuccess: onAnswered,
  });

  function send(answer: Approval["answers"][number]) {
    const body = { answer, secret: answer === "no" ? "" : secret };
    reply.mutate({ params: { path: { approval: approval.id } }, body });
  }

  return (
    <>
      {approval.secret && (
        <Field
          {...UNSAVED}
          label={t(approval.secret)}
          hint={t("It is used this once. Kith does not keep it, and the model never sees it.")}
          value={secret}
          onChange={setSecret}
          onKeyDown={({ key }) => key === "Enter" && !reply.isPending && send("once")}
        />
      )}
      <div className={`cluster ${css.answers}`}>
        {approval.answers.map((answer) => (
          <Button
            key={answer}
            look={ANSWERS[answer].look}
            disabled={reply.isPending}
            aria-describedby={answer === "task" || answer === "always" ? scopes : undefined}
            onClick={() => send(answer)}
          >
            {ANSWERS[answer].label}
          </Button>
        ))}
      </div>
      <Scopes id={scopes} decision={approval.decision} />
    </>
  );
}

/** What a yes for longer than once would cover. */
function Scopes({
  id,
  decision: { task, always },
}: {
  id: string;
  decision: Approval["decision"];
}) {
  if (!task && !always) return null;
  const scopes =
    task?.words === always?.words && task?.sources.length === always?.sources.length
      ? [{ name: t("Task or always"), grant: task }]
      : [
          { name: t("For this task"), grant: task },
          { name: t("Always"), grant: always },
        ];
  return (
    <dl className={css.scopes} id={id}>
      {scopes.map(
        ({ name, grant }) =>
          grant && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>
                <Exact text={grant.words} lines />
                <GrantSources grant={grant} />
              </dd>
            </div>
          ),
      )}
    </dl>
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
