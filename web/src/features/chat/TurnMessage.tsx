// What the person said, with its buttons, its versions, and the box in which it is edited.
import { ChevronLeft, ChevronRight, Pencil } from "lucide-react";
import { type KeyboardEvent, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Link } from "wouter";
import { Button, IconButton } from "@/ui/Button";
import { CopyButton } from "@/ui/CopyButton";
import { t } from "@/ui/text";
import { onTouchScreen } from "./Composer";
import type { TurnPowers } from "./Turn";
import css from "./Turn.module.css";
import type { Message } from "./thread";
import { useNewVersion } from "./useSay";

const isLong = (text: string) => text.length > 400 || text.split("\n").length > 12;

export function TurnMessage({ message, own, switchTo }: { message: Message } & TurnPowers) {
  const { id, text, aside, versions } = message;
  // By id, so that the box closes when the new version arrives.
  const [edited, setEdited] = useState<number>();
  const row = useRef<HTMLDivElement>(null);
  if (edited && edited !== id) setEdited(undefined);

  function cancel() {
    flushSync(() => setEdited(undefined));
    row.current?.querySelector<HTMLElement>("[data-edit]")?.focus();
  }

  if (edited === id) return <Editor message={message} onCancel={cancel} />;
  return (
    <div className={css.said} ref={row}>
      {/* A long one scrolls, and so must be within reach of the keyboard. */}
      <p className={css.message} id={`entry-${id}`} dir="auto" tabIndex={isLong(text) ? 0 : -1}>
        {text}
      </p>
      {own && !aside && (
        <div className={css.buttons}>
          <CopyButton text={text} label={t("Copy message")} />
          <IconButton icon={Pencil} label={t("Edit")} data-edit onClick={() => setEdited(id)} />
        </div>
      )}
      {own && versions.length > 1 && <Versions message={message} switchTo={switchTo} />}
    </div>
  );
}

function Versions({ message, switchTo }: { message: Message } & Pick<TurnPowers, "switchTo">) {
  const { id, versions } = message;
  const at = versions.indexOf(id);
  const [previous, next] = [versions[at - 1], versions[at + 1]];
  return (
    <fieldset className={css.versions} aria-label={t("Versions")}>
      <Link href={`/runs/${id}/${previous ?? next}`} className="button quiet">
        {t("Compare")}
      </Link>
      <IconButton
        icon={ChevronLeft}
        label={t("Previous version")}
        repeats
        aria-disabled={!previous}
        onClick={() => previous && switchTo(previous, id)}
      />
      <span aria-live="polite">{t("{{at}} / {{of}}", { at: at + 1, of: versions.length })}</span>
      <IconButton
        icon={ChevronRight}
        label={t("Next version")}
        repeats
        aria-disabled={!next}
        onClick={() => next && switchTo(next, id)}
      />
    </fieldset>
  );
}

function Editor({ message, onCancel }: { message: Message; onCancel(): void }) {
  const [text, setText] = useState(message.text);
  const box = useRef<HTMLTextAreaElement>(null);
  const version = useNewVersion(message.id);
  // With the same words it is a new answer, in which nothing that was changed is changed again.
  const send = () => text.trim() && version.run(text.trim() === message.text ? {} : { text });

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Escape") onCancel();
    if (event.key === "Enter" && !event.shiftKey && !onTouchScreen()) {
      event.preventDefault();
      send();
    }
  }

  useLayoutEffect(() => {
    box.current?.focus();
    box.current?.setSelectionRange(box.current.value.length, box.current.value.length);
  }, []);

  return (
    <div className={css.editor}>
      <textarea
        ref={box}
        className="input"
        dir="auto"
        aria-label={t("Your words")}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <p className="hint">{t("This version and all that follows it are kept.")}</p>
      <Button look="quiet" onClick={onCancel}>
        {t("Cancel")}
      </Button>
      <Button look="primary" disabled={!text.trim() || version.isPending} onClick={send}>
        {t("Send as new version")}
      </Button>
    </div>
  );
}
