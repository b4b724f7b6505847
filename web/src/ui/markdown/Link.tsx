// A link out of a reply. Its words are the model's, so the host that it leads to is shown too.
import type { ReactNode } from "react";
import css from "./Markdown.module.css";

interface Props {
  href: string;
  /** Its label as plain text. */
  words: string;
  children: ReactNode;
}

export function Link({ href, words, children }: Props) {
  if (!/^(https?:\/\/|mailto:)/i.test(href) || !URL.canParse(href)) return children;
  const url = new URL(href);
  const place = url.host || url.pathname;
  const claimed = words.replace(/^https?:\/\//, "").split("/")[0];
  return (
    <>
      <a href={url.href} title={url.href} target="_blank" rel="noreferrer">
        {children}
      </a>
      {claimed !== place && <bdi className={css.host}>{` (${place})`}</bdi>}
    </>
  );
}
