// All that Search can find by name, group by group.
import {
  BookOpen,
  Folder,
  type LucideIcon,
  MessageCircle,
  SlidersHorizontal,
  SquarePen,
  SquareSlash,
} from "lucide-react";
import { useRoute } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { api } from "@/app/api";
import { useParts } from "@/app/feature";
import { offered, useCommands } from "@/features/help";
import { facts, when } from "@/ui/format";
import type { Result } from "@/ui/Picker";
import { t } from "@/ui/text";

/** `words` find it too, though they are not shown. */
export type Named = Result & { words?: string };

export function destination(to: string, icon: LucideIcon, label: string, aside?: string): Named {
  return { id: to, icon, label, aside, run: () => navigate(to) };
}

function useConversations(archived: boolean): Named[] {
  const query = { archived, limit: 1000 };
  const all = api.useQuery("get", "/api/chat/conversations", { params: { query } }, { gcTime: 0 });
  return (all.data ?? []).map(({ id, title, updated, tags }) => ({
    ...destination(`/c/${id}`, MessageCircle, title),
    aside: facts(archived && t("Archived"), when(updated)),
    words: tags.join(" "),
  }));
}

export function useNamed() {
  const [inConversation] = useRoute("/c/:id");
  const places = useParts("places");
  const commands = useCommands(inConversation);
  const projects = api.useQuery("get", "/api/projects").data ?? [];
  const settings = api.useQuery("get", "/api/settings").data ?? [];
  const pages = api.useQuery("get", "/api/help/pages").data ?? [];

  return {
    conversations: [...useConversations(false), ...useConversations(true)],
    actions: [
      destination("/", SquarePen, t("New conversation")),
      ...places.flatMap(({ to, icon, label, tab }) =>
        typeof to === "string" || tab ? [] : [{ id: label, icon, label, run: to }],
      ),
      ...useParts("actions").map((action) => ({ ...action, id: action.label })),
    ],
    commands: (inConversation ? commands : []).map((command) => ({
      id: `command ${command.name}`,
      icon: SquareSlash,
      label: t(command.about),
      aside: `/${command.name}`,
      words: `${command.name} /${command.name}`,
      run: () => offered.set(command),
    })),
    places: [
      ...places.flatMap(({ to, icon, label }) =>
        typeof to === "string" && to !== "/" ? [destination(to, icon, label)] : [],
      ),
      ...projects.map(({ id, name }) => destination(`/projects/${id}`, Folder, name, t("Project"))),
      ...useParts("settings").map(({ name, icon, label, words }) => ({
        ...destination(`/settings/${name}`, icon, label, t("Settings")),
        words,
      })),
    ],
    settings: settings.map(({ key, title, section, description, choices }) => ({
      ...destination(`/settings/general#${key}`, SlidersHorizontal, t(title), t(section)),
      words: [key, t(section), t(description), ...choices.map(({ label }) => t(label))].join(" "),
    })),
    manual: pages.map(({ name, title }) =>
      destination(`/help/${name}`, BookOpen, title, t("Help")),
    ),
  };
}

const wordsOf = (text: string) => text.toLowerCase().split(/[\s.]+/);

/** Those whose label holds every word come first, then those with words that begin so. */
export function matching(results: Named[], query: string): Named[] {
  const sought = wordsOf(query);
  const byLabel = results.filter(({ label }) =>
    sought.every((word) => label.toLowerCase().includes(word)),
  );
  const byWords = results.filter(({ label, words }) => {
    const held = words ? wordsOf(`${label} ${words}`) : [];
    return sought.every((word) => held.some((each) => each.startsWith(word)));
  });
  return [...new Set([...byLabel, ...byWords])];
}
