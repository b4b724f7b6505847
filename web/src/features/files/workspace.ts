// Finding workspace files, and naming one in a message.
import { keepPreviousData } from "@tanstack/react-query";
import { api } from "@/app/api";

export function useFiles(q: string, enabled = true) {
  return api.useQuery(
    "get",
    "/api/files",
    { params: { query: { q } } },
    // Other programs change the workspace, and no event tells of that.
    { enabled, staleTime: 0, gcTime: 0, placeholderData: keepPreviousData },
  );
}

export function mention(path: string): string {
  if (/^[\w./-]*\w$/.test(path)) return `@${path} `;
  return path.includes('"') ? `@“${path}” ` : `@"${path}" `;
}
