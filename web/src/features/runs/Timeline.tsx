// Each thing that happened in a run, in order down a line.
import { CircleAlert, FoldVertical, Info, MessageCircle, Square } from "lucide-react";
import { api } from "@/app/api";
import { Button } from "@/ui/Button";
import { Markdown } from "@/ui/markdown/Markdown";
import { Spinner } from "@/ui/States";
import { t } from "@/ui/text";
import { ModelCall } from "./ModelCall";
import { More, Point } from "./Point";
import { type Moment, momentsOf, type Run } from "./run";
import css from "./Timeline.module.css";
import { ToolCall } from "./ToolCall";

const OPEN_UP_TO = 12; // moments; a longer run is easier to survey folded

const TOPICS = {
  fallback: t("Another model took over"),
  budget: t("The budget was reached"),
  unbacked: t("A claim had no step behind it"),
};

/** Unless it is `detailed`, it leaves the answer and the steps' results to be opened. */
export function Timeline({ run, detailed }: { run: Run; detailed?: boolean }) {
  const moments = momentsOf(run);
  const open = !!detailed && moments.length <= OPEN_UP_TO;
  if (moments.length === 0 && !run.running) {
    return <p className="hint">{t("No model answered and no step was taken.")}</p>;
  }
  return (
    <ol className={css.timeline}>
      {moments.map((moment) =>
        moment.kind === "call" ? (
          <ModelCall
            key={moment.id}
            run={run}
            call={moment}
            awaited={run.running && moment === moments.at(-1)}
            withText={detailed || moment.reply?.text.trim() !== run.answer}
          />
        ) : moment.kind === "step" ? (
          <ToolCall key={moment.id} run={run} step={moment} open={open && !moment.copy_of} />
        ) : (
          <FromKith key={moment.id} run={run} entry={moment} />
        ),
      )}
      {run.running && <Running conversation={run.conversation.id} />}
    </ol>
  );
}

function FromKith({ run, entry }: { run: Run; entry: Moment }) {
  const about = { run, id: entry.id };
  switch (entry.kind) {
    case "reply":
      return (
        <Point {...about} icon={<MessageCircle />} title={t("Kith answered, with no model")}>
          <Markdown text={entry.text} />
        </Point>
      );
    case "notice":
      return (
        <Point
          {...about}
          icon={entry.error ? <CircleAlert className={css.bad} /> : <Info />}
          title={entry.error ? t("The run failed") : entry.topic ? TOPICS[entry.topic] : t("Note")}
        >
          <p className="hint">{entry.text}</p>
          {entry.told && <More label={t("What the model was told")}>{entry.told}</More>}
        </Point>
      );
    case "summary":
      return (
        <Point
          {...about}
          icon={<FoldVertical />}
          title={t("Earlier messages were summarised")}
          tag={entry.undone && t("Undone")}
        >
          <More label={t("The summary")}>{[entry.text, ...entry.excerpts].join("\n").trim()}</More>
        </Point>
      );
  }
}

function Running({ conversation }: { conversation: string }) {
  const stop = api.useMutation("post", "/api/chat/conversations/{conversation}/stop");
  return (
    <Point icon={<Spinner />} title={t("Still running")}>
      <div>
        <Button onClick={() => stop.mutate({ params: { path: { conversation } } })}>
          <Square aria-hidden />
          {t("Stop")}
        </Button>
      </div>
    </Point>
  );
}
