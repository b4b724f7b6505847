// One call to a model: who answered, what it used, what it was sent, and branching from it.
import { FileText, GitBranch, Sparkles } from "lucide-react";
import { useState } from "react";
import type { Schemas } from "@/app/api";
import { Button } from "@/ui/Button";
import { facts } from "@/ui/format";
import { Markdown } from "@/ui/markdown/Markdown";
import { dollars } from "@/ui/spent";
import { t } from "@/ui/text";
import { BranchDialog } from "./BranchDialog";
import { More, Point } from "./Point";
import type { Call, Reply, Run } from "./run";
import { SentDialog } from "./SentDialog";
import css from "./Timeline.module.css";

const STATES: Record<Reply["state"], string | false> = {
  writing: t("Writing"),
  done: false,
  stopped: t("Stopped"),
  cut: t("Cut off"),
  too_long: t("Reached the length limit"),
};

interface Props {
  run: Run;
  call: Call;
  /** Its answer may still come. */
  awaited: boolean;
  withText: boolean;
}

export function ModelCall({ run, call, awaited, withText }: Props) {
  const [dialog, setDialog] = useState<"sent" | "branch">();
  const close = () => setDialog(undefined);
  const { id, model, place, reply, kept } = call;
  const copied = !!reply?.copy_of;
  return (
    <Point
      run={run}
      id={id}
      icon={<Sparkles className={css.model} />}
      title={t("Asked {{model}}", { model })}
      tag={reply ? STATES[reply.state] : awaited ? t("Waiting") : t("No answer")}
      seconds={reply?.seconds}
    >
      {!copied && (
        <p className={css.fact}>
          {facts(
            place ? t("Sent to {{host}}", { host: place }) : t("On this computer"),
            reply?.usage && usageOf(reply.usage),
          )}
        </p>
      )}
      {reply?.reasoning && <More label={t("Reasoning")}>{reply.reasoning.trim()}</More>}
      {withText && reply?.text.trim() && (
        <div className={css.said} dir="auto">
          <Markdown text={reply.text} />
        </div>
      )}
      {reply?.unbacked && (
        <p className="problem">{t("No step backs this: “{{claim}}”", { claim: reply.unbacked })}</p>
      )}
      <div className={css.actions}>
        {kept && (
          <Button look="quiet" onClick={() => setDialog("sent")}>
            <FileText aria-hidden />
            {t("What was sent")}
          </Button>
        )}
        {run.conversation.own && (
          <Button look="quiet" onClick={() => setDialog("branch")}>
            <GitBranch aria-hidden />
            {t("Branch from here")}
          </Button>
        )}
        {!kept && !copied && (
          <p className={css.fact}>
            {run.conversation.off_record
              ? t("Off the record, what was sent is never kept.")
              : t("What was sent is no longer kept.")}
          </p>
        )}
      </div>
      {dialog === "sent" && <SentDialog turn={run.message.id} call={call} onClose={close} />}
      {dialog === "branch" && <BranchDialog run={run} call={call} onClose={close} />}
    </Point>
  );
}

function usageOf({ input, output, cached, estimated, cost }: Schemas["Usage"]): string {
  const counts = { input: input.toLocaleString(), output: output.toLocaleString() };
  return facts(
    t("{{input}} tokens in, {{output}} out", counts),
    estimated && t("estimated"),
    cached > 0 && t("{{cached}} cached", { cached: cached.toLocaleString() }),
    !!cost && dollars(cost),
  );
}
