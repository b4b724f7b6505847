// Text that a decision rests on, drawn so that none of it is invisible, reordered or pushed away.
import type { ReactNode } from "react";
import css from "./Exact.module.css";
import { t } from "./text";

const UNSEEN = /(?![ \t\n])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/u.source;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}]/u.source;
const SPECIAL = new RegExp(
  [
    `(?<unseen>(?:${UNSEEN})+|\\p{M}{5,})`, // stacked accents can paint over their neighbours
    "(?<breaks>\\n(?:[ \\t]*\\n)*)",
    "(?<spaces>[ \\t]{33,})", // deeper than code is indented
    `(?<word>(?:(?=[\\p{L}\\p{N}])(?!${UNSEEN})${RIGHT_TO_LEFT})+)`,
  ].join("|"),
  "gu",
);

/** More blank lines than this in a row are counted, and not drawn. */
export const MOST_BLANK_LINES = 2;

interface Props {
  text: string;
  /** It may have several lines. Otherwise a line break is a hidden character too. */
  lines?: boolean;
}

export function Exact({ text, lines }: Props) {
  const parts: ReactNode[] = [];
  let done = 0;
  for (const { 0: found, index, groups = {} } of text.matchAll(SPECIAL)) {
    parts.push(text.slice(done, index));
    done = index + found.length;
    // A right-to-left word on its own reads properly, and cannot change places with the next.
    if (groups.word) parts.push(<bdi key={index}>{found}</bdi>);
    else if (groups.spaces) parts.push(<Mark key={index}>{spaces(found.length)}</Mark>);
    else if (groups.unseen || !lines) parts.push(<Mark key={index}>{named([...found])}</Mark>);
    else {
      const blank = found.split("\n").length - 2;
      if (blank <= MOST_BLANK_LINES) parts.push(found);
      else parts.push("\n", <BlankLines key={index} count={blank} />, "\n");
    }
  }
  return (
    <span className={css.exact} data-lines={lines}>
      {parts}
      {text.slice(done)}
    </span>
  );
}

export function BlankLines({ count }: { count: number }) {
  return <Mark>{t("{{lines}} blank lines", { lines: count.toLocaleString() })}</Mark>;
}

function Mark({ children }: { children: string }) {
  return <mark className={css.mark}>{children}</mark>;
}

function spaces(count: number): string {
  return t("{{spaces}} spaces", { spaces: count.toLocaleString() });
}

function named(characters: string[]): string {
  if (characters.length > 3) {
    return t("{{hidden}} hidden characters", { hidden: characters.length.toLocaleString() });
  }
  const code = (character: string) => character.codePointAt(0)?.toString(16).padStart(4, "0");
  return characters.map((character) => `U+${code(character)?.toUpperCase()}`).join(" ");
}
