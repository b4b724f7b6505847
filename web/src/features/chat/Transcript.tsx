// The scrolling list of a conversation's turns, and the line that says what Kith is doing.
import { useMutation } from "@tanstack/react-query";
import { ArrowDown } from "lucide-react";
import { memo, type RefObject, useEffect, useLayoutEffect, useMemo, useRef } from "react";
import { flushSync } from "react-dom";
import { INLINE } from "@/app/api";
import { Button, IconButton } from "@/ui/Button";
import { grouped } from "@/ui/grouped";
import { Loading, Problem, Wait } from "@/ui/States";
import { t } from "@/ui/text";
import { ACTIVITIES } from "./Panel";
import css from "./Transcript.module.css";
import { isSameTurn, Turn, type TurnPowers } from "./Turn";
import { type Thread, type TurnView, turnsOf } from "./thread";
import { useStickyScroll } from "./useStickyScroll";
import { type Pages, useActivity, useBegun } from "./useThread";
import { useWanted } from "./useWanted";

const GROUP = 32; // entry ids; grouping by id keeps each turn in its group as pages arrive
const USUAL_HEIGHT = 240; // px, for a turn that has not been laid out yet
const AHEAD = "300% 0px"; // how far from the view the next page is fetched

interface Props {
  thread: Thread;
  pages: Pages;
  /** The conversation is the person's own, and not an app's. */
  own: boolean;
}

export function Transcript({ thread, pages, own }: Props) {
  const { entries, more } = thread.past ?? thread;
  const scroll = useStickyScroll(entries, !thread.past);
  const { ref, stuck, stick } = scroll;
  const activity = useActivity(thread);
  const [first, last] = [entries[0]?.id, entries.at(-1)?.id];
  const end = thread.past ? "past" : thread.running ? "running" : "last";
  const groups = useMemo(
    () => grouped(turnsOf(entries, end), ({ slot }) => Math.floor(slot / GROUP)),
    [entries, end],
  );

  useLayoutEffect(() => {
    if (thread.begun) stick();
  }, [thread.begun, stick]);
  const switchTo = useWanted(thread, pages, scroll);

  return (
    <div className={css.frame}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard */}
      <section className={css.scroll} ref={ref} tabIndex={0} aria-label={t("Messages")}>
        <div className={css.turns}>
          {thread.state === "loading" && <Loading />}
          {more && first && (
            <Edge from={first} load={pages.earlier} box={ref} label={t("Load earlier messages")} />
          )}
          {groups.map(([group, turns]) => (
            <Group key={group} turns={turns} own={own} switchTo={switchTo} />
          ))}
          {thread.past && last ? (
            <Edge from={last} load={pages.later} box={ref} label={t("Load later messages")} />
          ) : (
            <Waiting progress={thread.progress} thinking={activity === "thinking"} last={last} />
          )}
        </div>
      </section>
      <p className="unseen" role="status">
        {ACTIVITIES[activity].words}
      </p>
      {!stuck && (
        <IconButton
          icon={ArrowDown}
          label={t("Go to the newest message")}
          className={css.newest}
          onClick={() => {
            flushSync(pages.toEnd);
            stick();
          }}
        />
      )}
    </div>
  );
}

/** The browser skips a group that is out of view, yet can still search it and read it aloud. */
const Group = memo(
  ({ turns, ...powers }: { turns: TurnView[] } & TurnPowers) => (
    <div
      className={css.group}
      data-group
      style={{ containIntrinsicHeight: `auto ${turns.length * USUAL_HEIGHT}px` }}
    >
      {turns.map((turn) => (
        <Turn key={turn.slot} turn={turn} {...powers} />
      ))}
    </div>
  ),
  (before, after) =>
    before.own === after.own &&
    before.turns.length === after.turns.length &&
    before.turns.every((turn, index) => isSameTurn(turn, after.turns[index])),
);

function Waiting(props: { progress: Thread["progress"]; thinking: boolean; last?: number }) {
  const begun = [useBegun("text"), useBegun("reasoning")];
  const progress = props.last && begun.includes(props.last) ? null : props.progress;
  if (!progress && !props.thinking) return null;
  return (
    <div className={css.waiting}>
      <Wait {...(progress ?? { text: ACTIVITIES.thinking.words })} />
    </div>
  );
}

interface EdgeProps {
  from: number;
  load(from: number): Promise<void>;
  box: RefObject<HTMLElement | null>;
  label: string;
}

/** Fetches the next page as it comes near. Its button is for when that has failed. */
function Edge({ from, load, box, label }: EdgeProps) {
  const ref = useRef<HTMLDivElement>(null);
  const { mutate, error } = useMutation({ ...INLINE, mutationFn: (id: number) => load(id) });

  useEffect(() => {
    const nearing = new IntersectionObserver(
      (changes) => {
        if (!changes.at(-1)?.isIntersecting) return;
        nearing.disconnect();
        mutate(from);
      },
      { root: box.current, rootMargin: AHEAD },
    );
    if (ref.current) nearing.observe(ref.current);
    return () => nearing.disconnect();
  }, [from, box, mutate]);

  return (
    <div className={css.edge} ref={ref}>
      <Button look="quiet" onClick={() => mutate(from)}>
        {label}
      </Button>
      <Problem error={error?.message} />
    </div>
  );
}
