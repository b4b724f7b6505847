// One turn: what the person said, and all that Kith did about it.
import { CircleSlash } from "lucide-react";
import { memo } from "react";
import { ApprovalCard, Sources, StepResult, UndoAll } from "@/features/steps";
import { Boundary } from "@/ui/Boundary";
import { Markdown } from "@/ui/markdown/Markdown";
import { t } from "@/ui/text";
import { focusComposer } from "./Composer";
import { NoticeCard, TryAgain } from "./Notice";
import { StepLine } from "./Steps";
import css from "./Turn.module.css";
import type { Entry, Reply } from "./thread";

interface Props {
  entries: Entry[];
  place: "past" | "running" | "last";
}

const ENDINGS: Partial<Record<Reply["state"], string>> = {
  stopped: t("Stopped"),
  cut: t("Cut off before the end"),
  too_long: t("Reached the length limit"),
};

const isLong = (text: string) => text.length > 400 || text.split("\n").length > 12;

const isChartedDirectly = (entry: Entry) =>
  entry.kind === "step" &&
  entry.origin === "direct" &&
  (entry.card?.kind === "weather" || entry.card?.kind === "computer");

export const Turn = memo(
  ({ entries, place }: Props) => (
    <div className={css.turn}>
      {entries.map((entry) => (
        <Part
          key={entry.id}
          entry={entry}
          turn={entries}
          last={place === "last" && entry === entries.at(-1)}
        />
      ))}
      {place !== "running" && <TurnSources entries={entries} />}
      {place !== "running" && <UndoAll steps={entries.filter((entry) => entry.kind === "step")} />}
      <StepLine entries={entries} running={place === "running"} />
    </div>
  ),
  // Folding keeps each untouched entry, so a streaming reply redraws its own turn and no other.
  (before, after) =>
    before.place === after.place &&
    before.entries.length === after.entries.length &&
    before.entries.every((entry, index) => entry === after.entries[index]),
);

function TurnSources({ entries }: { entries: Entry[] }) {
  const cards = entries.flatMap((entry) =>
    entry.kind === "step" && entry.card?.kind === "sources" ? [entry.card] : [],
  );
  return (
    cards.length > 0 && (
      <Boundary>
        <Sources cards={cards} />
      </Boundary>
    )
  );
}

/** `last` is true for the final entry of a conversation in which nothing is running. */
function Part({ entry, turn, last }: { entry: Entry; turn: Entry[]; last: boolean }) {
  const anchor = { id: `entry-${entry.id}`, tabIndex: -1 };
  switch (entry.kind) {
    case "message":
      return (
        <>
          {/* A long one scrolls, and so must be within reach of the keyboard. */}
          <p className={css.message} dir="auto" {...anchor} tabIndex={isLong(entry.text) ? 0 : -1}>
            {entry.text}
          </p>
          {last && (
            <div className={css.ending}>
              <CircleSlash aria-hidden />
              <span>{t("Stopped before it began")}</span>
              <TryAgain conversation={entry.conversation} />
            </div>
          )}
        </>
      );
    case "reply": {
      // The list in a direct answer repeats its card, and would push that off the screen.
      const [text = ""] = turn.some(isChartedDirectly) ? entry.text.split(/^- /m) : [entry.text];
      return (
        <>
          {text.trim() && (
            <article className={css.reply} dir="auto" aria-label={t("Kith")} {...anchor}>
              <Markdown text={text} />
            </article>
          )}
          {ENDINGS[entry.state] && (
            <div className={css.ending}>
              <CircleSlash aria-hidden />
              <span>{ENDINGS[entry.state]}</span>
              {last && entry.state === "cut" && <TryAgain conversation={entry.conversation} />}
            </div>
          )}
        </>
      );
    }
    case "step":
      return (
        <div className={css.step} {...anchor}>
          {/* Without the key, a typed password would stay in the page while a result loads. */}
          <Boundary key={String(entry.status === "waiting")}>
            {entry.status === "waiting" ? (
              // The button that had the focus is about to go.
              <ApprovalCard step={entry} onAnswered={focusComposer} />
            ) : (
              <StepResult step={entry} />
            )}
          </Boundary>
        </div>
      );
    case "notice":
      return (
        <NoticeCard
          notice={entry}
          last={last}
          said={turn[0]?.kind === "message" ? turn[0].text : ""}
        />
      );
  }
}
