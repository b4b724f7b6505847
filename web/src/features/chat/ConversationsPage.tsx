// Every conversation, with filters that are kept in the address.
import { SquarePen } from "lucide-react";
import { Link, useSearchParams } from "wouter";
import { api } from "@/app/api";
import { Choices } from "@/ui/Form";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/States";
import { t } from "@/ui/text";
import ConversationsList from "./ConversationsList";
import css from "./ConversationsList.module.css";

const SHELVES = [
  { value: "", label: t("Current") },
  { value: "pinned", label: t("Pinned") },
  { value: "archived", label: t("Archived") },
];

export default function ConversationsPage() {
  const [search, setSearch] = useSearchParams();
  const projects = api.useQuery("get", "/api/projects").data ?? [];
  const tags = api.useQuery("get", "/api/chat/tags").data ?? [];
  const chosen = {
    show: search.get("show") ?? "",
    project: search.get("project") ?? "",
    tag: search.get("tag") ?? "",
  };
  const only = {
    pinned: chosen.show === "pinned" || undefined,
    archived: chosen.show === "archived" || undefined,
    project: chosen.project || undefined,
    tag: chosen.tag || undefined,
  };

  function choose(change: Partial<typeof chosen>) {
    const kept = Object.entries({ ...chosen, ...change }).filter(([, value]) => value);
    setSearch(Object.fromEntries(kept), { replace: true });
  }

  return (
    <Page
      title={t("Conversations")}
      actions={
        <Link href="/" className="button quiet">
          <SquarePen aria-hidden />
          {t("New")}
        </Link>
      }
    >
      <div className="stack">
        <div className={css.filters}>
          <Choices
            label={t("Show")}
            choices={SHELVES}
            value={chosen.show}
            onChange={(show) => choose({ show })}
          />
          <Filter
            label={t("Project")}
            any={t("Any project")}
            options={projects}
            value={chosen.project}
            onChange={(project) => choose({ project })}
          />
          <Filter
            label={t("Tag")}
            any={t("Any tag")}
            options={tags.map((tag) => ({ id: tag, name: tag }))}
            value={chosen.tag}
            onChange={(tag) => choose({ tag })}
          />
        </div>
        <ConversationsList
          only={only}
          empty={Object.values(only).some(Boolean) ? <NoMatch /> : <NoneYet />}
        />
      </div>
    </Page>
  );
}

interface FilterProps {
  label: string;
  any: string;
  options: { id: string; name: string }[];
  value: string;
  onChange(value: string): void;
}

function Filter({ label, any, options, value, onChange }: FilterProps) {
  if (options.length === 0 && !value) return null;
  return (
    <select
      className="input"
      aria-label={label}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    >
      <option value="">{any}</option>
      {options.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
      {value && !options.some(({ id }) => id === value) && <option>{value}</option>}
    </select>
  );
}

function NoneYet() {
  return (
    <Empty title={t("No conversations yet")} about={t("Say hello to start the first one.")}>
      <Link href="/" className="button primary">
        {t("Start a conversation")}
      </Link>
    </Empty>
  );
}

function NoMatch() {
  return (
    <Empty
      title={t("None like that")}
      about={t("A conversation's menu pins it, tags it, moves it or archives it.")}
    >
      <Link href="/conversations" className="button">
        {t("Clear the filters")}
      </Link>
    </Empty>
  );
}
