// One run: the message, what was used against the budget, and each thing that happened.
import { Columns2, MessageCircle } from "lucide-react";
import { Link, useParams } from "wouter";
import { Section } from "@/ui/Card";
import { clock, day, facts } from "@/ui/format";
import { Page } from "@/ui/Page";
import { Loaded } from "@/ui/States";
import { t } from "@/ui/text";
import css from "./Run.module.css";
import { type Run, useLive, useRun, versionName } from "./run";
import { Timeline } from "./Timeline";
import { Totals } from "./Totals";

export default function RunPage() {
  const query = useRun(useParams<{ turn: string }>().turn);
  useLive(query.data?.conversation.id);
  return (
    <Page title={t("The run")} actions={query.data && <ToConversation run={query.data} />}>
      <Loaded query={query}>
        {(run) => (
          <>
            <Heading run={run} />
            <Totals run={run} metered />
            <Section title={t("Step by step")}>
              <Timeline key={run.message.id} run={run} detailed />
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}

/** Naming an entry of a hidden version would switch the conversation to it. */
export function ToConversation({ run: { conversation, message, shown } }: { run: Run }) {
  const to = `/c/${conversation.id}${shown ? `?entry=${message.id}` : ""}`;
  return (
    <Link className="button quiet" href={to}>
      <MessageCircle aria-hidden />
      {t("Conversation")}
    </Link>
  );
}

export function Asked({ text }: { text: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long one must scroll by keyboard
    <blockquote className={css.asked} data-long={text.length > 140} dir="auto" tabIndex={0}>
      {text}
    </blockquote>
  );
}

function Heading({ run: { conversation, message, shown } }: { run: Run }) {
  const others = message.versions.filter((turn) => turn !== message.id);
  return (
    <div className="stack">
      <Asked text={message.text} />
      <p className="hint">
        {facts(
          conversation.title !== message.text && conversation.title,
          day(message.time),
          clock(message.time),
          others.length > 0 && versionName(message, message.id),
          !shown && t("Not the version that the conversation shows"),
        )}
      </p>
      {others.length > 0 && (
        <div className="cluster">
          {others.map((turn) => (
            <Link
              key={turn}
              className="button"
              href={`/runs/${Math.min(turn, message.id)}/${Math.max(turn, message.id)}`}
            >
              <Columns2 aria-hidden />
              {t("Compare with version {{number}}", { number: message.versions.indexOf(turn) + 1 })}
            </Link>
          ))}
        </div>
      )}
    </div>
  );
}
