// One turn: what the person said, and all that Kith did about it.
import {
  CircleSlash,
  CornerDownRight,
  Cpu,
  Globe,
  History,
  type LucideIcon,
  TriangleAlert,
} from "lucide-react";
import { memo, type ReactNode } from "react";
import { ApprovalCard, Sources, STATUSES, StepResult, UndoAll } from "@/features/steps";
import { Boundary } from "@/ui/Boundary";
import { Exact } from "@/ui/Exact";
import { facts } from "@/ui/format";
import { Markdown } from "@/ui/markdown/Markdown";
import { t } from "@/ui/text";
import { focusComposer } from "./Composer";
import { BudgetReached, NoticeCard, TryAgain } from "./Notice";
import { StepLine } from "./Steps";
import { SummaryDivider } from "./Summary";
import css from "./Turn.module.css";
import { TurnButtons } from "./TurnButtons";
import { TurnMessage } from "./TurnMessage";
import { type Entry, messageOf, type Reply, type Step, type TurnView } from "./thread";
import { useWords } from "./useThread";

export interface TurnPowers {
  /** The conversation is the person's own, and not an app's. */
  own: boolean;
  switchTo(turn: number, from: number): void;
}

const ENDINGS: Partial<Record<Reply["state"], string>> = {
  stopped: t("Stopped"),
  cut: t("Cut off before the end"),
  too_long: t("Reached the length limit"),
};

const isChartedDirectly = (entry: Entry) =>
  entry.kind === "step" &&
  entry.origin === "direct" &&
  (entry.card?.kind === "weather" || entry.card?.kind === "computer");

/** Folding keeps each untouched entry, so a change redraws its own turn and no other. */
export function isSameTurn(before: TurnView, after: TurnView | undefined): boolean {
  return (
    before.place === after?.place &&
    before.steered === after.steered &&
    before.modelBefore === after.modelBefore &&
    before.entries.length === after.entries.length &&
    before.entries.every((entry, index) => entry === after.entries[index])
  );
}

export const Turn = memo(
  ({ turn, own, switchTo }: { turn: TurnView } & TurnPowers) => {
    const { entries, place } = turn;
    const message = messageOf(entries);
    const running = place === "running";
    const steps = entries.filter((entry) => entry.kind === "step");
    const final = entries.findLast((entry) => entry.kind !== "summary");
    const last = place === "last" ? final : undefined;
    const budget = entries.filter((e) => e.kind === "notice").find((e) => e.topic === "budget");

    return (
      <div className={css.turn} data-place={place} data-aside={message?.aside}>
        {message && <TurnMessage message={message} own={own} switchTo={switchTo} />}
        <TakenOver steps={steps} />
        {entries.map((entry) => (
          <Part key={entry.id} entry={entry} turn={turn} last={entry === last} />
        ))}
        {turn.steered && <Note icon={CornerDownRight}>{t("Steered by your next message")}</Note>}
        {!running && <TurnSources steps={steps} />}
        {!running && <UndoAll steps={steps} />}
        {!running && budget && (
          <BudgetReached notice={budget} open={own && !!last && !("error" in last && last.error)} />
        )}
        {(!message?.aside || steps.length > 0) && (
          <StepLine entries={entries} running={running}>
            {!running && !message?.aside && <TurnButtons entries={entries} own={own} />}
          </StepLine>
        )}
        {entries.map(
          (entry) => entry.kind === "summary" && <SummaryDivider key={entry.id} summary={entry} />,
        )}
      </div>
    );
  },
  (before, after) => before.own === after.own && isSameTurn(before.turn, after.turn),
);

function Note({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }) {
  return (
    <div className={css.note}>
      <Icon aria-hidden />
      {children}
    </div>
  );
}

function TakenOver({ steps }: { steps: Step[] }) {
  const titles = steps.filter((step) => step.copy_of).map((step) => step.title);
  if (titles.length === 0) return null;
  const text = t("Taken over from an earlier version, and not run again: {{steps}}", {
    steps: facts(...titles),
  });
  return (
    <Note icon={History}>
      <span>
        <Exact text={text} />
      </span>
    </Note>
  );
}

function TurnSources({ steps }: { steps: Step[] }) {
  const cards = steps.flatMap(({ card }) => (card?.kind === "sources" ? [card] : []));
  return (
    cards.length > 0 && (
      <Boundary>
        <Sources cards={cards} />
      </Boundary>
    )
  );
}

interface PartProps<Kind> {
  entry: Kind;
  turn: TurnView;
  /** It is the final entry of a conversation in which nothing is running. */
  last: boolean;
}

function Part({ entry, turn, last }: PartProps<Entry>) {
  switch (entry.kind) {
    case "message":
      return (
        last && (
          <Note icon={CircleSlash}>
            <span>{t("Stopped before it began")}</span>
            <TryAgain conversation={entry.conversation} />
          </Note>
        )
      );
    case "reply":
      return <ReplyPart entry={entry} turn={turn} last={last} />;
    case "step":
      return (
        <div className={css.step} id={`entry-${entry.id}`} tabIndex={-1}>
          {/* Without the key, a typed password would stay in the page while a result loads. */}
          <Boundary key={String(entry.status === "waiting")}>
            <StepPart step={entry} turn={turn} />
          </Boundary>
        </div>
      );
    case "notice": {
      const said = messageOf(turn.entries)?.text ?? "";
      return entry.topic !== "budget" && <NoticeCard notice={entry} last={last} said={said} />;
    }
    case "summary":
      return null;
  }
}

function StepPart({ step, turn }: { step: Step; turn: TurnView }) {
  // The button that had the focus is about to go.
  if (step.status === "waiting") return <ApprovalCard step={step} onAnswered={focusComposer} />;
  const isLastRound = !turn.entries.some((entry) => entry.kind === "reply" && entry.id > step.id);
  const neverRan = STATUSES[step.status].setback && step.status !== "refused" && !step.seconds;
  if (!(turn.steered && isLastRound && neverRan)) return <StepResult step={step} />;
  return (
    <Note icon={CircleSlash}>
      <span>
        <Exact text={t("Not run: {{step}}", { step: step.title })} />
      </span>
    </Note>
  );
}

function ReplyPart({ entry, turn, last }: PartProps<Reply>) {
  const reply = useWords(entry);
  const { model, place, state, unbacked } = reply;
  // The list in a direct answer repeats its card, and would push that off the screen.
  const [text = ""] = turn.entries.some(isChartedDirectly)
    ? reply.text.split(/^- /m)
    : [reply.text];
  const ending = !(turn.steered && state === "stopped") && ENDINGS[state];
  return (
    <>
      {model && isChangeOfModel(entry, turn) && (
        <Note icon={place ? Globe : Cpu}>
          {facts(t("Answered by {{model}}", { model }), place)}
        </Note>
      )}
      {text.trim() && (
        <article
          className={css.reply}
          id={`entry-${reply.id}`}
          tabIndex={-1}
          dir="auto"
          aria-label={t("Kith")}
          data-unbacked={!!unbacked}
        >
          <Markdown text={text} />
          {unbacked && (
            <p className="aside">
              <TriangleAlert aria-hidden />
              <span>
                <strong>{t("No step did this:")}</strong> <q>{unbacked}</q>
              </span>
            </p>
          )}
        </article>
      )}
      {ending && (
        <Note icon={CircleSlash}>
          <span>{ending}</span>
          {last && state === "cut" && <TryAgain conversation={reply.conversation} />}
        </Note>
      )}
    </>
  );
}

/** Not after a fallback's notice, which names the model itself. */
function isChangeOfModel(reply: Reply, { entries, modelBefore }: TurnView): boolean {
  const before = entries.findLast(
    (entry) =>
      entry.id < reply.id &&
      (entry.kind === "reply" || (entry.kind === "notice" && entry.topic === "fallback")),
  );
  if (before?.kind === "notice") return false;
  const known = before?.kind === "reply" ? before.model : modelBefore;
  return known ? known !== reply.model : !!messageOf(entries)?.model;
}
