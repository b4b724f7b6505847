// A link in a reply. Its words are the model's, so one that leaves the app shows its host too.
import type { ReactNode } from "react";
import { Link as AppLink } from "wouter";
import css from "./Markdown.module.css";

// The app's own pages, by name. A path has no dot, escape or empty part, so none can lead elsewhere.
const PAGES = "settings|help|activity|privacy|conversations|projects|runs|c|more";
const PAGE = new RegExp(`^/((${PAGES})(/[\\w-]+)*)?(\\?[\\w=&-]*)?(#[\\w.-]*)?$`);

interface Props {
  href: string;
  /** Its label as plain text. */
  words: string;
  children: ReactNode;
}

export function Link({ href, words, children }: Props) {
  if (PAGE.test(href)) return <AppLink href={href}>{children}</AppLink>;
  if (!/^(https?:\/\/|mailto:)/i.test(href) || !URL.canParse(href)) return children;
  const url = new URL(href);
  if (url.origin === location.origin) {
    const page = url.pathname + url.search + url.hash;
    return PAGE.test(page) ? <AppLink href={page}>{children}</AppLink> : children;
  }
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
