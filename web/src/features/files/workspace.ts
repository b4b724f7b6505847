// Finding workspace files, and naming one in a message.
import { keepPreviousData } from "@tanstack/react-query";
import { FileText, Image } from "lucide-react";
import { useRoute } from "wouter";
import { api } from "@/app/api";

/** A project may have a workspace of its own. */
export function useWhere() {
  const [, conversation] = useRoute("/c/:id");
  const [, project] = useRoute("/projects/:id");
  return { conversation: conversation?.id, project: project?.id };
}

export function useFiles(q: string, enabled = true) {
  const where = useWhere();
  return api.useQuery(
    "get",
    "/api/files",
    { params: { query: { q, ...where } } },
    // Other programs change the workspace, and no event tells of that.
    { enabled, staleTime: 0, gcTime: 0, placeholderData: keepPreviousData },
  );
}

export function mention(path: string): string {
  if (/^[\w./-]*\w$/.test(path)) return `@${path} `;
  return path.includes('"') ? `@“${path}” ` : `@"${path}" `;
}

const MENTION = /(?<!\S)@(?:"([^"\n]+)"|“([^”\n]+)”|(\S*\w)) ?/g;
const pathIn = (names: string[]) => names.slice(0, 3).find(Boolean) ?? "";
const isPicture = (path: string) => /\.(png|jpe?g|jfif|webp|gif|avif)$/i.test(path);

export const iconFor = (path: string) => (isPicture(path) ? Image : FileText);

export function picturesIn(text: string): string[] {
  const paths = [...text.matchAll(MENTION)].map(([, ...names]) => pathIn(names));
  return [...new Set(paths.filter(isPicture))].slice(0, 20);
}

export function withoutMention(text: string, path: string): string {
  return text.replace(MENTION, (whole, ...names) => (pathIn(names) === path ? "" : whole));
}
