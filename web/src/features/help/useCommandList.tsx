// Completes the slash command being typed at the start of a text box.
import { type KeyboardEvent, useEffect, useId, useState } from "react";
import { t } from "@/ui/text";
import css from "./CommandList.module.css";
import { type Command, useCommands } from "./commands";

export function useCommandList(text: string, replace: (words: string) => void) {
  const id = useId();
  const [state, setState] = useState({ text, marked: 0, closed: true });
  if (state.text !== text) setState({ text, marked: 0, closed: false });

  const typed = state.closed ? undefined : /^\/([a-z]*)$/i.exec(text)?.[1]?.toLowerCase();
  const commands = useCommands(typed !== undefined)
    .filter(({ name }) => typed !== undefined && name.startsWith(typed))
    .toSorted((a, b) => Number(b.name === "help") - Number(a.name === "help")); // Enter picks the first
  const current = commands[state.marked];
  const currentId = current && `${id}-${current.name}`;

  useEffect(() => {
    if (currentId) document.getElementById(currentId)?.scrollIntoView({ block: "nearest" });
  }, [currentId]);

  const choose = ({ name }: Command) => replace(`/${name} `);
  const close = () => setState({ ...state, closed: true });
  const move = (by: number) =>
    setState({ ...state, marked: (state.marked + by + commands.length) % commands.length });

  /** Whether the key was for the list. Enter after a whole name is not: it sends. */
  function takeKey(event: KeyboardEvent): boolean {
    if (!current || event.shiftKey) return false;
    const { key } = event;
    if (key === "ArrowDown" || key === "ArrowUp") move(key === "ArrowUp" ? -1 : 1);
    else if (key === "Escape") close();
    else if (key === "Tab" || (key === "Enter" && current.name !== typed)) choose(current);
    else return false;
    event.preventDefault();
    return true;
  }

  const field = current && {
    "aria-controls": id,
    "aria-activedescendant": currentId,
    onBlur: close,
  };

  const list = current && (
    <div
      className={css.list}
      id={id}
      role="listbox"
      aria-label={t("Commands")}
      tabIndex={0}
      onMouseDown={(event) => event.preventDefault()} // focus stays in the text box
    >
      {commands.map((command) => (
        <div
          key={command.name}
          id={`${id}-${command.name}`}
          role="option"
          tabIndex={-1}
          aria-selected={command === current}
          onMouseDown={() => choose(command)}
        >
          <span className="one-line">
            {`/${command.name}`} <span className="hint">{command.takes}</span>
          </span>
          <span className="hint one-line">{t(command.about)}</span>
        </div>
      ))}
    </div>
  );

  return { field, list, takeKey };
}
