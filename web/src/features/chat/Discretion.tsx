// Private and off-the-record conversations: choosing one, and marking one.
import { EyeOff, Ghost } from "lucide-react";
import { useState } from "react";
import { Link, useSearchParams } from "wouter";
import type { Schemas } from "@/app/api";
import { Button } from "@/ui/Button";
import { Confirm } from "@/ui/Dialog";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/States";
import { t } from "@/ui/text";
import css from "./Discretion.module.css";
import { draftOf, newDraft } from "./drafts";
import { useDelete } from "./useDelete";

type Conversation = Schemas["Conversation"];
export type Discretion = Pick<Conversation, "private" | "off_record">;

const KINDS = [
  {
    key: "private",
    icon: EyeOff,
    name: t("Private"),
    means: t("Only a model on this computer answers, and nothing reaches the web."),
  },
  {
    key: "off_record",
    icon: Ghost,
    name: t("Off the record"),
    means: t("Kith saves none of it. It is gone when you end it, or when Kith stops."),
  },
] as const;

/** What the address asks of the next conversation, as in /?private&off_record. */
export function useDiscretion(): Discretion {
  const [search] = useSearchParams();
  return { private: search.has("private"), off_record: search.has("off_record") };
}

export function DiscretionChoice({ project }: { project?: string }) {
  const [, setSearch] = useSearchParams();
  const chosen = useDiscretion();

  function toggle(key: keyof Discretion) {
    const next = { ...chosen, [key]: !chosen[key] };
    const [from, to] = [draftOf(newDraft(chosen, project)), draftOf(newDraft(next, project))];
    if (from !== to) {
      to.set([to.get(), from.get()].filter(Boolean).join("\n\n"));
      from.set("");
    }
    const on = KINDS.filter((kind) => next[kind.key]).map((kind) => [kind.key, "1"]);
    setSearch(Object.fromEntries(on), { replace: true });
  }

  return (
    <div className={css.choice}>
      {KINDS.map(({ key, icon: Icon, name, means }) => (
        <Button
          key={key}
          look="quiet"
          title={means}
          aria-pressed={chosen[key]}
          onClick={() => toggle(key)}
        >
          <Icon aria-hidden />
          {name}
        </Button>
      ))}
      <div role="status">
        {KINDS.map(({ key, means }) => chosen[key] && <p key={key}>{means}</p>)}
      </div>
    </div>
  );
}

/** For a list. */
export function DiscretionMarks({ discretion }: { discretion: Discretion }) {
  return KINDS.filter(({ key }) => discretion[key]).map(({ key, icon: Icon, name }) => (
    <Icon key={key} className={css.mark} role="img" aria-label={name} aria-hidden={false}>
      <title>{name}</title>
    </Icon>
  ));
}

/** For the top of the conversation itself. */
export function DiscretionBar({ conversation }: { conversation: Conversation }) {
  const [ending, setEnding] = useState(false);
  const remove = useDelete(conversation.id);
  const kinds = KINDS.filter(({ key }) => conversation[key]);
  if (kinds.length === 0) return null;

  return (
    <div className={css.bar}>
      <div>
        {kinds.map(({ key, icon: Icon, name, means }) => (
          <p key={key} className="aside">
            <Icon aria-hidden />
            <span>
              <strong>{name}</strong>
              {means}
            </span>
          </p>
        ))}
      </div>
      {conversation.off_record && (
        <Button onClick={() => setEnding(true)}>{t("End and forget")}</Button>
      )}
      {ending && (
        <Confirm
          title={t("End and forget this conversation?")}
          action={t("Forget it")}
          onConfirm={remove}
          onClose={() => setEnding(false)}
        >
          {t("What was said is gone for good. Files that Kith changed stay as they are.")}
        </Confirm>
      )}
    </div>
  );
}

export function Forgotten() {
  return (
    <Page title={t("Off the record")}>
      <Empty
        title={t("Forgotten, as promised")}
        about={t(
          "That conversation was off the record. It ended, or Kith stopped, and it is gone.",
        )}
      >
        <Link href="/?off_record=1" className="button">
          {t("Start another off the record")}
        </Link>
      </Empty>
    </Page>
  );
}
