// Two versions of a turn side by side, and choosing the one that the conversation shows.
import { Check } from "lucide-react";
import { useId, useState } from "react";
import { Link, useParams } from "wouter";
import { api, refresh, type Schemas } from "@/app/api";
import { Button } from "@/ui/Button";
import { Card, Section } from "@/ui/Card";
import { Checkbox } from "@/ui/Form";
import { clock, day, facts } from "@/ui/format";
import { Markdown } from "@/ui/markdown/Markdown";
import { Page } from "@/ui/Page";
import { Empty, Loaded, Problem, Wait } from "@/ui/States";
import { t } from "@/ui/text";
import css from "./Run.module.css";
import { Asked, ToConversation } from "./RunPage";
import { type Run, useLive, useRun, versionName } from "./run";
import { Timeline } from "./Timeline";
import { Totals } from "./Totals";

type Stretch = Schemas["Stretch"];

export default function ComparePage() {
  const params = useParams<{ turn: string; other: string }>();
  const [first, second] = [useRun(params.turn), useRun(params.other)];
  useLive(first.data?.conversation.id);
  const shown = second.data?.shown ? second.data : first.data;
  return (
    <Page title={t("Side by side")} actions={shown && <ToConversation run={shown} />}>
      <Loaded query={first}>
        {(one) => <Loaded query={second}>{(other) => <Pair one={one} other={other} />}</Loaded>}
      </Loaded>
    </Page>
  );
}

function Pair({ one, other }: { one: Run; other: Run }) {
  const [marking, setMarking] = useState(true);
  const path = { turn: one.message.id, other: other.message.id };
  const related = path.turn !== path.other && one.message.versions.includes(path.other);
  const comparable = [one, other].every((run) => run.answer && !run.running);
  const marked = marking && comparable && one.answer !== other.answer;
  const { data, error } = api.useQuery(
    "get",
    "/api/runs/{turn}/differences/{other}",
    { params: { path } },
    { enabled: marked, gcTime: 0 },
  );
  if (!related) {
    const about = t("Only two versions of one message can be compared. Its run lists them.");
    return (
      <Empty title={t("These are not two versions")} about={about}>
        <Link className="button" href={`/runs/${path.turn}`}>
          {t("Show the run")}
        </Link>
      </Empty>
    );
  }

  const sameWords = one.message.text === other.message.text;
  const shared = { stretches: marked ? data : undefined, withMessage: !sameWords };
  return (
    <div className={css.pair}>
      <div className="stack">
        {sameWords && <Asked text={one.message.text} />}
        <p className="hint">
          {t(
            "Later messages stay with the version that they followed, and switching changes no files. A model seldom answers the same way twice, so a difference may be chance.",
          )}
        </p>
        {comparable &&
          (one.answer === other.answer ? (
            <p>{t("The answers are the same, word for word.")}</p>
          ) : (
            <Checkbox
              label={t("Mark the words that differ")}
              checked={marking}
              onChange={setMarking}
            />
          ))}
        <Problem error={marked ? error?.message : undefined} />
      </div>
      <div className={css.sides}>
        <Side key={path.turn} run={one} side="one" {...shared} />
        <Side key={path.other} run={other} side="other" {...shared} />
      </div>
      <div className={css.sides}>
        {[one, other].map((run) => (
          <Steps key={run.message.id} run={run} />
        ))}
      </div>
    </div>
  );
}

interface SideProps {
  run: Run;
  side: "one" | "other";
  stretches?: Stretch[];
  withMessage: boolean;
}

function Side({ run, side, stretches, withMessage }: SideProps) {
  const id = useId();
  const { message, totals, answer } = run;
  return (
    <section className={css.side} aria-labelledby={id}>
      <div className="stack">
        <div className={css.version}>
          <div>
            <h2 id={id}>
              <Link href={`/runs/${message.id}`}>{versionName(message, message.id)}</Link>
            </h2>
            <p className="hint">
              {facts(...totals.models, day(message.time), clock(message.time))}
            </p>
          </div>
          <Use run={run} />
        </div>
        {withMessage && <Asked text={message.text} />}
      </div>
      <Card className={css.answer} dir="auto">
        {stretches ? (
          <Marked stretches={stretches} side={side} />
        ) : answer ? (
          <Markdown text={answer} />
        ) : run.running ? (
          <Wait text={t("No answer yet")} />
        ) : (
          <p className="hint">{t("It ended with no answer.")}</p>
        )}
      </Card>
      <Totals run={run} />
    </section>
  );
}

function Steps({ run }: { run: Run }) {
  const version = versionName(run.message, run.message.id);
  return (
    <Section title={t("{{version}}, step by step", { version })}>
      <Timeline run={run} />
    </Section>
  );
}

function Use({ run: { shown, conversation, message } }: { run: Run }) {
  const use = api.useMutation("put", "/api/chat/conversations/{conversation}/shown", {
    onSuccess: () => refresh("runs"),
  });
  const params = { path: { conversation: conversation.id } };
  return shown ? (
    <p className={css.inUse}>
      <Check aria-hidden />
      {t("In the conversation")}
    </p>
  ) : (
    <Button
      disabled={use.isPending}
      onClick={() => use.mutate({ params, body: { entry: message.id } })}
    >
      {t("Use this one")}
    </Button>
  );
}

function Marked({ stretches, side }: { stretches: Stretch[]; side: SideProps["side"] }) {
  return (
    <p className={css.marked}>
      {stretches.map(({ same, [side]: text }, index) => {
        const words = text.trimEnd();
        if (same || !words) return text;
        return [<mark key={index}>{words}</mark>, text.slice(words.length)];
      })}
    </p>
  );
}
