// The scrolling list of a conversation's turns, and the line that says what Kith is doing.
import type { UseMutationResult } from "@tanstack/react-query";
import { ArrowDown } from "lucide-react";
import { useEffect, useRef } from "react";
import { useSearchParams } from "wouter";
import { Button, IconButton } from "@/ui/Button";
import { Loading, Problem, Wait } from "@/ui/States";
import { t } from "@/ui/text";
import { ACTIVITIES } from "./Panel";
import css from "./Transcript.module.css";
import { Turn } from "./Turn";
import { activityOf, type Thread, turnsOf } from "./thread";
import { useStickyScroll } from "./useStickyScroll";

interface Props {
  thread: Thread;
  earlier: UseMutationResult<void, Error, void>;
}

export function Transcript({ thread, earlier }: Props) {
  const { ref, stuck, stick } = useStickyScroll(thread.entries[0]?.id);
  const turns = turnsOf(thread.entries);
  const newest = turns.at(-1)?.[0];
  const activity = activityOf(thread);

  useEffect(() => {
    if (newest !== undefined) stick(true);
  }, [newest, stick]);
  useLinkedEntry({ thread, earlier }, stick);

  return (
    <div className={css.frame}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard */}
      <section className={css.scroll} ref={ref} tabIndex={0} aria-label={t("Messages")}>
        <div className={css.turns}>
          {thread.state === "loading" && <Loading />}
          {thread.more && (
            <div className={css.earlier}>
              <Button disabled={earlier.isPending} onClick={() => earlier.mutate()}>
                {t("Load earlier messages")}
              </Button>
              <Problem error={earlier.error?.message} />
            </div>
          )}
          {turns.map(([turn, entries]) => (
            <Turn
              key={turn}
              entries={entries}
              place={turn !== newest ? "past" : thread.running ? "running" : "last"}
            />
          ))}
          {thread.progress ? (
            <Wait {...thread.progress} />
          ) : (
            activity === "thinking" && <Wait text={ACTIVITIES.thinking.words} />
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
          onClick={() => stick(true)}
        />
      )}
    </div>
  );
}

/** Goes to the entry that ?entry= names, loading earlier pages until it is there. */
function useLinkedEntry({ thread, earlier }: Props, stick: (on: boolean) => void): void {
  const [search] = useSearchParams();
  const wanted = Number(search.get("entry"));
  const reached = useRef(0);
  const oldest = thread.entries[0]?.id;
  const { mutate: loadEarlier } = earlier;

  useEffect(() => {
    if (!wanted || wanted === reached.current || oldest === undefined) return;
    if (wanted < oldest && thread.more) return loadEarlier();
    reached.current = wanted;
    const element = document.getElementById(`entry-${wanted}`);
    if (!element) return;
    stick(false);
    element.scrollIntoView({ block: "center" });
    element.focus({ preventScroll: true });
  }, [wanted, oldest, thread.more, loadEarlier, stick]);
}
