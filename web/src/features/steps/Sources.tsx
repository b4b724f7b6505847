// The pages behind a reply: those that Kith read, then those that a search only listed.
import { BookOpen, Search } from "lucide-react";
import { useState } from "react";
import type { Schemas } from "@/app/api";
import { Exact } from "@/ui/Exact";
import { facts } from "@/ui/format";
import { t } from "@/ui/text";
import css from "./Sources.module.css";

const AT_FIRST = 4;

export default function Sources({ cards }: { cards: Schemas["Sources"][] }) {
  const [all, setAll] = useState(false);
  const pages = cards
    .toSorted((a, b) => Number(b.read) - Number(a.read))
    .flatMap(({ read, pages }) => pages.map((page) => ({ ...page, read })))
    .filter(({ url }) => /^https?:\/\//.test(url) && URL.canParse(url))
    .filter(({ url }, index, list) => list.findIndex((page) => page.url === url) === index);
  if (pages.length === 0) return null;

  const more = pages.length - AT_FIRST;
  return (
    <div className={css.sources}>
      <h2 className="eyebrow">{t("Sources")}</h2>
      {more > 0 && (
        <button type="button" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? t("Fewer") : t("{{more}} more", { more })}
        </button>
      )}
      <ul aria-label={t("Sources")}>
        {pages.slice(0, all ? undefined : AT_FIRST).map(({ url, title, read }) => (
          <li key={url}>
            <a href={url} title={url} target="_blank" rel="noreferrer" data-read={read}>
              {read ? <BookOpen aria-hidden /> : <Search aria-hidden />}
              <span className="one-line">
                <Exact text={title || url} />
              </span>
              <small>{facts(new URL(url).host, read ? t("read") : t("search result"))}</small>
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}
