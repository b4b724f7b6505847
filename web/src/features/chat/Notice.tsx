// A word from Kith itself, and the way on when it says that a turn failed.
import { CircleAlert, CornerDownRight, Gauge, Info, Shuffle } from "lucide-react";
import { useEffect, useRef } from "react";
import { Link } from "wouter";
import { api, INLINE, type Schemas } from "@/app/api";
import { ModelWelcome, useModels } from "@/features/models";
import { Button } from "@/ui/Button";
import { Card } from "@/ui/Card";
import { toast } from "@/ui/Toasts";
import { t } from "@/ui/text";
import { focusComposer } from "./Composer";
import { draftOf } from "./drafts";
import css from "./Notice.module.css";
import { useSay } from "./useSay";

/** The failures that a change in Settings, Models can mend. Any failure can be tried again. */
const MENDS: Record<string, string> = {
  wrong_key: t("Change the key"),
  no_credit: t("Choose another model"),
  rate_limited: t("Set up a fallback"),
  overflow: t("Check the model's window"),
  model_unreachable: t("Check the model"),
  model_failed: t("Check the model"),
  cannot_see: t("Choose a model that sees"),
  no_consent: t("Review in Settings"),
};

/** Its first sentence, and the rest. */
const sentences = (text: string) => text.split(/(?<=\.) (.*)/s);

interface Props {
  notice: Schemas["Notice"];
  last: boolean;
  /** The message that began its turn. */
  said: string;
}

export function NoticeCard({ notice, last, said }: Props) {
  if (notice.error === "no_model") return last && <NeedsModel conversation={notice.conversation} />;
  if (notice.topic === "fallback") return <Fallback text={notice.text} />;
  if (notice.topic === "unbacked") {
    return (
      <p className="aside">
        <CornerDownRight aria-hidden />
        <span>{t("The model was asked to do it or correct itself.")}</span>
      </p>
    );
  }
  if (!last || !notice.error) {
    return (
      <p className="aside">
        {notice.error ? <CircleAlert aria-hidden /> : <Info aria-hidden />}
        <span>{notice.text}</span>
      </p>
    );
  }
  return (
    <Card tone="bad" className={css.failure} role="alert">
      <CircleAlert aria-hidden />
      <p className={css.words}>{notice.text}</p>
      {MENDS[notice.error] && (
        <Link href="/settings/models" className="button">
          {MENDS[notice.error]}
        </Link>
      )}
      {notice.error === "too_large" && (
        <Button onClick={() => takeBack(notice.conversation, said)}>{t("Edit it")}</Button>
      )}
      <TryAgain conversation={notice.conversation} />
    </Card>
  );
}

function Fallback({ text }: { text: string }) {
  const [note, cause] = sentences(text);
  return (
    <details className={css.fallback}>
      <summary className="aside">
        <Shuffle aria-hidden />
        <span>
          {note} <u>{t("Why?")}</u>
        </span>
      </summary>
      <p className="hint">{cause}</p>
    </details>
  );
}

/** `open` is true while nothing has been said since. */
export function BudgetReached({ notice, open }: { notice: Schemas["Notice"]; open: boolean }) {
  const say = useSay(notice.conversation);
  const [limit] = sentences(notice.text); // the rest tells a terminal's user what to type
  const words = (
    <p className={css.words}>
      <strong>{t("Budget reached")}</strong> <span className="hint">{limit}</span>
    </p>
  );
  if (!open) {
    return (
      <div className="aside">
        <Gauge aria-hidden />
        {words}
      </div>
    );
  }
  return (
    <Card className={css.budget}>
      <Gauge aria-hidden />
      {words}
      <Link href="/settings/general#budget.steps" className="button quiet">
        {t("Change budgets")}
      </Link>
      <Button look="primary" disabled={say.isPending} onClick={() => say.run(t("Continue."))}>
        {t("Continue with more")}
      </Button>
    </Card>
  );
}

function takeBack(conversation: string, said: string) {
  const draft = draftOf(conversation);
  if (!draft.get().includes(said)) draft.set([said, draft.get()].filter(Boolean).join("\n\n"));
  focusComposer();
}

function useRetry(id: string) {
  const { mutate, isPending } = api.useMutation(
    "post",
    "/api/chat/conversations/{conversation}/retry",
    {
      ...INLINE,
      onError(error) {
        // 409: another tab got there first, and its reply shows here too.
        if (error.status !== 409) toast({ text: error.message, bad: true });
      },
    },
  );
  return {
    isPending,
    run: () => mutate({ params: { path: { conversation: id } }, body: { fetch_model: false } }),
  };
}

export function TryAgain({ conversation }: { conversation: string }) {
  const retry = useRetry(conversation);
  return (
    <Button disabled={retry.isPending} onClick={retry.run}>
      {t("Try again")}
    </Button>
  );
}

/** Offers a model, and runs the waiting message as soon as there is one. */
function NeedsModel({ conversation }: { conversation: string }) {
  const { data, active } = useModels();
  const retry = useRetry(conversation);
  const offered = useRef(false);

  useEffect(() => {
    if (offered.current && active) retry.run();
    offered.current = !!data && !active;
  });

  if (!active) {
    return <ModelWelcome about={t("Your message is kept. Kith answers once it has a model.")} />;
  }
  return (
    <div className="cluster">
      <span className="hint">{t("Kith had no model when you sent this. It has one now.")}</span>
      <TryAgain conversation={conversation} />
    </div>
  );
}
