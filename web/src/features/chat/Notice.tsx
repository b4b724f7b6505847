// A word from Kith itself, and the way on when it says that a turn failed.
import { CircleAlert, Info } from "lucide-react";
import { useEffect, useRef } from "react";
import { api, INLINE, type Schemas } from "@/app/api";
import { ModelWelcome, useModels } from "@/features/models";
import { Button } from "@/ui/Button";
import { Card } from "@/ui/Card";
import { toast } from "@/ui/Toasts";
import { t } from "@/ui/text";
import { focusComposer } from "./Composer";
import { draftOf } from "./drafts";
import css from "./Steps.module.css";

interface Props {
  notice: Schemas["Notice"];
  last: boolean;
  /** The message that began its turn. */
  said: string;
}

export function NoticeCard({ notice, last, said }: Props) {
  if (notice.error === "no_model") return last && <NeedsModel conversation={notice.conversation} />;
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
      <p>{notice.text}</p>
      {notice.error === "too_large" && (
        <Button onClick={() => takeBack(notice.conversation, said)}>{t("Edit it")}</Button>
      )}
      <TryAgain conversation={notice.conversation} />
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
