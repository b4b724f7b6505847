// Completes the @path being typed in a text box from the files in the workspace.
import { createElement, type KeyboardEvent, type SyntheticEvent, useId, useState } from "react";
import { size } from "@/ui/format";
import { t } from "@/ui/text";
import css from "./Mentions.module.css";
import { iconFor, mention, useFiles } from "./workspace";

const SHOWN = 6;

export function useMentions(
  text: string,
  replace: (start: number, end: number, words: string) => void,
) {
  const id = useId();
  const [caret, setCaret] = useState(0); // 0 also stands for a list that was dismissed
  const [marked, setMarked] = useState(0);
  const typed = /(?:^|\s)(@(?:"[^"\n]*|[^\s"]*))$/.exec(text.slice(0, caret))?.[1];
  const query = typed?.replace(/^@"?/, "");
  const found = useFiles(query ?? "", typed !== undefined);
  const files = typed ? (found.data ?? []).slice(0, SHOWN) : [];
  const current = files[marked];

  function moveTo(position: number) {
    setCaret(position);
    setMarked(0);
  }

  function choose(path: string) {
    replace(caret - (typed?.length ?? 0), caret, mention(path));
  }

  /** Whether the key was for the list. Enter after a whole path is not: it sends. */
  function takeKey(event: KeyboardEvent): boolean {
    if (!current) return false;
    const { key } = event;
    if (key === "ArrowDown") setMarked((marked + 1) % files.length);
    else if (key === "ArrowUp") setMarked((marked + files.length - 1) % files.length);
    else if (key === "Escape") moveTo(0);
    else if (key === "Tab" || (key === "Enter" && current.path !== query)) choose(current.path);
    else return false;
    event.preventDefault();
    return true;
  }

  const field = {
    "aria-autocomplete": "list" as const,
    "aria-controls": current && id,
    "aria-activedescendant": current && `${id}-${marked}`,
    onBlur: () => moveTo(0),
    onSelect({ currentTarget }: SyntheticEvent<HTMLTextAreaElement>) {
      if (caret && currentTarget.selectionEnd !== caret) moveTo(currentTarget.selectionEnd);
    },
  };

  const list = current ? (
    <div className={css.list} id={id} role="listbox" aria-label={t("Files in the workspace")}>
      {files.map(({ path, bytes }, index) => (
        <div
          key={path}
          id={`${id}-${index}`}
          role="option"
          tabIndex={-1}
          aria-selected={index === marked}
          onMouseDown={(event) => {
            event.preventDefault(); // focus stays in the text box
            choose(path);
          }}
        >
          {createElement(iconFor(path), { "aria-hidden": true })}
          <span className="one-line">{path}</span>
          <span className="hint">{size(bytes)}</span>
        </div>
      ))}
    </div>
  ) : (
    typed === "@" &&
    found.isSuccess &&
    !found.isPlaceholderData && (
      <div className={css.list} role="status">
        <div className="hint">{t("The workspace has no files yet. Add one with +.")}</div>
      </div>
    )
  );

  return { field, list, moveTo, takeKey };
}
