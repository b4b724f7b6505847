// The search dialog: places and conversations by name, and messages by their words.
import { keepPreviousData } from "@tanstack/react-query";
import { type LucideIcon, MessageCircle, Quote, SquarePen } from "lucide-react";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { api } from "@/app/api";
import { useParts } from "@/app/feature";
import { useConversations } from "@/features/chat";
import { facts, when } from "@/ui/format";
import { Picker, type Result } from "@/ui/Picker";
import { t } from "@/ui/text";

const SPEAKERS = { you: t("You"), kith: t("Kith"), app: t("An app") };

function destination(to: string, icon: LucideIcon, label: string, aside?: string): Result {
  return { id: to, icon, label, aside, run: () => navigate(to) };
}

export default function Palette({ onClose }: { onClose(): void }) {
  const [query, setQuery] = useState("");
  const q = query.trim();
  const found = api.useQuery(
    "get",
    "/api/history/search",
    { params: { query: { q, limit: 20 } } },
    { enabled: q !== "", staleTime: 0, gcTime: 0, placeholderData: keepPreviousData },
  );

  const named = ({ label }: Result) => label.toLowerCase().includes(q.toLowerCase());
  const places = [
    destination("/", SquarePen, t("New conversation")),
    ...useParts("places").flatMap(({ to, icon, label, sidebar, tab }) => {
      if (typeof to !== "string") return tab ? [] : [{ id: label, icon, label, run: to }];
      return sidebar || !tab ? [destination(to, icon, label)] : [];
    }),
    ...useParts("settings").map(({ name, icon, label }) =>
      destination(`/settings/${name}`, icon, label, t("Settings")),
    ),
  ];
  const conversations = (useConversations().data ?? []).map(({ id, title, updated }) =>
    destination(`/c/${id}`, MessageCircle, title, when(updated)),
  );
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
    { heading: t("Conversations"), results: conversations.filter(named).slice(0, 5) },
    { heading: t("Go to"), results: places.filter(named) },
    { heading: t("Messages"), results: messages },
  ];
  const nothing = !found.isFetching && groups.every(({ results }) => results.length === 0);

  return (
    <Picker
      title={t("Search")}
      placeholder={t("Search what was said, or go somewhere")}
      query={query}
      groups={groups}
      note={found.error?.message ?? (nothing && t("Nothing matches. Try fewer or other words."))}
      onQuery={setQuery}
      onClose={onClose}
    />
  );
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
