// The search dialog: anything in the app by its name, and messages and help by their words.
import { keepPreviousData } from "@tanstack/react-query";
import { BookOpen, Quote } from "lucide-react";
import { useState } from "react";
import { api } from "@/app/api";
import { useTopics } from "@/features/help";
import { facts, when } from "@/ui/format";
import { Picker } from "@/ui/Picker";
import { t } from "@/ui/text";
import { lastOpened, noteOpened } from "./opened";
import { destination, matching, type Named, useNamed } from "./results";

const SPEAKERS = { you: t("You"), kith: t("Kith"), app: t("An app") };
const FEW = 5;

export default function Palette({ onClose }: { onClose(): void }) {
  const [query, setQuery] = useState("");
  const q = query.trim();
  const named = useNamed();
  const topics = useTopics(q);
  const found = api.useQuery(
    "get",
    "/api/history/search",
    { params: { query: { q, limit: 20 } } },
    { enabled: q !== "", staleTime: 0, gcTime: 0, placeholderData: keepPreviousData },
  );

  const known: Named[] = Object.values(named).flat();
  const last = (q ? [] : lastOpened())
    .filter((id) => id !== location.pathname + location.hash && id !== "/")
    .flatMap((id) => known.find((result) => result.id === id) ?? [])
    .slice(0, FEW);
  const offer = (results: Named[], most = results.length) =>
    matching(results, q)
      .filter((result) => !last.includes(result))
      .slice(0, most);

  const manual = ((q && topics.data) || [])
    .filter(({ kind }) => kind === "page")
    .map(({ link, title }) => destination(link, BookOpen, title));
  const messages = ((q && found.data) || []).map((hit) => ({
    ...destination(
      `/c/${hit.conversation}?entry=${hit.entry}`,
      Quote,
      hit.title,
      facts(SPEAKERS[hit.speaker], when(hit.time)),
    ),
    detail: <Snippet text={hit.text} query={q} />,
  }));

  const groups = [
    { heading: t("Opened last"), results: last },
    { heading: t("Conversations"), results: offer(named.conversations, FEW) },
    { heading: t("Go to"), results: offer(named.places) },
    { heading: t("Actions"), results: offer(named.actions).map(noted) },
    { heading: t("In this conversation"), results: offer(named.commands) },
    { heading: t("Settings"), results: offer(named.settings, q ? FEW : 0) },
    { heading: t("Messages"), results: messages },
    { heading: t("Help"), results: manual.slice(0, FEW) },
  ];
  const searching = found.isFetching || topics.isFetching;
  const nothing = !searching && groups.every(({ results }) => results.length === 0);

  return (
    <Picker
      title={t("Search")}
      placeholder={t("Search, go somewhere or do something")}
      query={query}
      groups={groups}
      note={found.error?.message ?? (nothing && t("Nothing matches. Try fewer or other words."))}
      onQuery={setQuery}
      onClose={onClose}
    />
  );
}

/** A place is noted when the address changes, and an action has none. */
function noted(action: Named): Named {
  return {
    ...action,
    run() {
      noteOpened(action.id);
      action.run();
    },
  };
}

const BEFORE = 40;
const LENGTH = 150;

/** The stretch of a message around the first word that was searched for, with those marked. */
function Snippet({ text, query }: { text: string; query: string }) {
  const words = query.match(/[\p{L}\p{N}]+/gu) ?? [];
  const sought = new RegExp(`(${words.join("|") || "$^"})`, "iu");
  const plain = text.replace(/[*`#|]+|-{3,}/g, "").replace(/\s+/g, " ");
  const start = plain.lastIndexOf(" ", plain.search(sought) - BEFORE) + 1;
  const end = start + LENGTH;
  const shown = `${start ? "…" : ""}${plain.slice(start, end)}${end < plain.length ? "…" : ""}`;
  return shown.split(sought).map((piece, at) => (at % 2 ? <mark key={at}>{piece}</mark> : piece));
}
