// The first page of Help: a search, the manual's pages, and what can be typed or said.
import type { ReactNode } from "react";
import { Link, useSearchParams } from "wouter";
import { api } from "@/app/api";
import { useAnchor } from "@/app/useAnchor";
import { Row, Rows, Section, Tag } from "@/ui/Card";
import { Markdown } from "@/ui/markdown/Markdown";
import { Page } from "@/ui/Page";
import { Empty, Loaded } from "@/ui/States";
import { t } from "@/ui/text";
import { useCommands } from "./commands";
import css from "./Help.module.css";
import { useTopics } from "./useTopics";

const KINDS = {
  command: t("Command"),
  setting: t("Setting"),
  saying: t("No model needed"),
  tool: t("Tool"),
  page: t("Manual"),
};

const SHORTCUTS = [
  [t("Search, or go anywhere"), t("Ctrl K or ⌘ K")],
  [t("Send"), t("Enter")],
  [t("New line"), t("Shift Enter")],
  [t("Ask about a file"), "@"],
  [t("List the commands"), "/"],
  [t("Stop a reply, from the message box"), t("Esc")],
];

export default function HelpPage() {
  const [search, setSearch] = useSearchParams();
  const query = search.get("q") ?? "";
  return (
    <Page title={t("Help")}>
      <input
        type="search"
        className="input"
        aria-label={t("Search Help")}
        placeholder={t("Search the manual, commands and settings")}
        value={query}
        onChange={({ target }) =>
          setSearch(target.value ? { q: target.value } : {}, { replace: true })
        }
      />
      {query.trim() ? <Found query={query} /> : <Contents />}
    </Page>
  );
}

function Found({ query }: { query: string }) {
  return (
    <Loaded query={useTopics(query)}>
      {(topics) =>
        topics.length === 0 ? (
          <Empty title={t("Nothing matches")} about={t("Try fewer or other words.")} />
        ) : (
          <Rows>
            {topics.map(({ kind, title, text, link }) => (
              <li key={link + title} className={css.found}>
                <div className="cluster">
                  <Link href={link}>{title}</Link>
                  <Tag>{KINDS[kind]}</Tag>
                </div>
                <Markdown text={text} />
              </li>
            ))}
          </Rows>
        )
      }
    </Loaded>
  );
}

function Contents() {
  const pages = api.useQuery("get", "/api/help/pages");
  const sayings = api.useQuery("get", "/api/help/sayings").data;
  const commands = useCommands();
  useAnchor(pages.isSuccess && !!sayings && commands.length > 0);

  return (
    <>
      <Section title={t("The manual")}>
        <Loaded query={pages}>
          {(all) => (
            <div className={css.pages}>
              {all.map(({ name, title, headings }) => (
                <Link key={name} href={`/help/${name}`}>
                  <strong>{title}</strong>
                  <span className="hint">{headings.slice(0, 4).join(" · ")}</span>
                </Link>
              ))}
            </div>
          )}
        </Loaded>
      </Section>
      <Part
        id="commands"
        title={t("Commands to type")}
        about={t("Type / at the start of a message, here or in the terminal.")}
      >
        {commands.map(({ name, takes, about }) => (
          <Row key={name} title={<code>{`/${name} ${takes}`}</code>} about={t(about)} />
        ))}
      </Part>
      <Part
        id="say"
        title={t("Things to say")}
        about={t("Kith answers these, and wordings like them, at once and with no model.")}
      >
        {sayings?.map(({ label, examples }) => (
          <Row key={label} title={t(label)} about={examples.map((say) => `“${say}”`).join(", ")} />
        ))}
      </Part>
      <Part id="keyboard" title={t("Keyboard")}>
        {SHORTCUTS.map(([does, keys]) => (
          <Row key={keys} title={does}>
            <kbd>{keys}</kbd>
          </Row>
        ))}
      </Part>
    </>
  );
}

interface PartProps {
  id: string;
  title: string;
  about?: string;
  children: ReactNode;
}

function Part({ id, children, ...heading }: PartProps) {
  return (
    <div id={id} tabIndex={-1} className={css.part}>
      <Section {...heading}>
        <Rows>{children}</Rows>
      </Section>
    </div>
  );
}
