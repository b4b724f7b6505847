// The message box. Its text stays, across reloads too, until the server has stored it.
import { ArrowUp, Square } from "lucide-react";
import {
  type KeyboardEvent,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
} from "react";
import { flushSync } from "react-dom";
import { api, type Schemas } from "@/app/api";
import { useAttachments, useMentions } from "@/features/files";
import { offered, useCommandList } from "@/features/help";
import { useWarmUp } from "@/features/models";
import { IconButton } from "@/ui/Button";
import { Problem } from "@/ui/States";
import { useStore } from "@/ui/store";
import { t } from "@/ui/text";
import css from "./Composer.module.css";
import type { Discretion } from "./Discretion";
import { draftOf, newDraft } from "./drafts";
import { useSend } from "./useSend";

export interface ComposerHandle {
  insert(text: string): void;
}

interface Props {
  /** With none, sending starts a conversation. */
  conversation?: string;
  /** The kind of conversation to start. */
  discretion?: Discretion;
  /** Sent along with the message, such as the project to start in. */
  extra?: Partial<Schemas["NewTurn"]>;
  /** A message sent now steers the reply. */
  running?: boolean;
  placeholder: string;
  ref?: Ref<ComposerHandle>;
}

/** There, Enter makes a new line, and focus would raise a keyboard over the page. */
export const onTouchScreen = () => matchMedia("(pointer: coarse)").matches;

const BOX = "message-box";

export function focusComposer() {
  if (!onTouchScreen()) document.getElementById(BOX)?.focus();
}

export function Composer({ conversation, discretion, extra, running, placeholder, ref }: Props) {
  const draft = draftOf(conversation ?? newDraft(discretion, extra?.project));
  const text = useStore(draft);
  const box = useRef<HTMLTextAreaElement>(null);
  const warmUp = useWarmUp();
  const send = useSend(draft, { conversation, ...discretion, ...extra });
  const stop = api.useMutation("post", "/api/chat/conversations/{conversation}/stop");
  const mentions = useMentions(text, replace);
  const commands = useCommandList(text, (words) => replace(0, text.length, words));
  const attachments = useAttachments(insert, draft);
  const invitation = running ? t("Send a message to steer this reply") : placeholder;
  const ready = text.trim() !== "" && !send.isPending;

  function replace(start: number, end: number, words: string) {
    flushSync(() => draft.set(draft.get().slice(0, start) + words + draft.get().slice(end)));
    box.current?.focus();
    box.current?.setSelectionRange(start + words.length, start + words.length);
    mentions.moveTo(start + words.length);
  }

  function insert(words: string) {
    const at = box.current?.selectionEnd ?? 0;
    replace(at, at, /\S$/.test(draft.get().slice(0, at)) ? ` ${words}` : words);
  }

  function submit() {
    if (ready) send.mutate(text);
  }

  function halt() {
    if (running && conversation) stop.mutate({ params: { path: { conversation } } });
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing || commands.takeKey(event) || mentions.takeKey(event)) return;
    if (event.key === "Escape") halt();
    if (event.key === "Enter" && !event.shiftKey && !onTouchScreen()) {
      event.preventDefault();
      submit();
    }
  }

  useImperativeHandle(ref, () => ({ insert }));

  useEffect(() => {
    box.current?.setSelectionRange(draft.get().length, draft.get().length);
    focusComposer();
  }, [draft]);

  const takeOffered = useEffectEvent(() => {
    const command = offered.get();
    if (command?.takes) replace(0, 0, `/${command.name} `);
    else if (command) send.mutate(`/${command.name}`);
  });
  useEffect(() => offered.subscribe(() => takeOffered()), []);

  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.style.height = "";
    if (text) box.current.style.height = `${box.current.scrollHeight}px`;
  }, [text]);

  return (
    <div className={css.composer} data-start={!conversation}>
      <Problem error={send.error?.message} />
      {attachments.status}
      <div className={css.box} data-dropping={attachments.dropping}>
        {commands.list}
        {mentions.list}
        {attachments.button}
        <textarea
          {...mentions.field}
          {...commands.field}
          ref={box}
          id={BOX}
          rows={1}
          dir="auto"
          value={text}
          aria-label={t("Message")}
          placeholder={
            attachments.dropping ? t("Drop a text file or picture to attach it") : invitation
          }
          onKeyDown={onKeyDown}
          onPaste={attachments.onPaste}
          onChange={({ target }) => {
            draft.set(target.value);
            mentions.moveTo(target.selectionEnd);
            if (send.error) send.reset();
            warmUp();
          }}
        />
        {running && (
          <IconButton
            look="primary"
            className={css.send}
            icon={Square}
            label={t("Stop")}
            data-running
            onClick={halt}
          />
        )}
        {(!running || text !== "") && (
          <IconButton
            look="primary"
            className={css.send}
            icon={ArrowUp}
            label={t("Send")}
            aria-disabled={!ready}
            onClick={submit}
          />
        )}
      </div>
    </div>
  );
}
