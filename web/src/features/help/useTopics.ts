// Searching the commands, settings and manual as the person types.
import { keepPreviousData } from "@tanstack/react-query";
import { api } from "@/app/api";

const LONGEST = 500;

export function useTopics(query: string) {
  const q = query.trim().slice(0, LONGEST);
  return api.useQuery(
    "get",
    "/api/help/search",
    { params: { query: { q } } },
    { enabled: q !== "", gcTime: 0, placeholderData: keepPreviousData },
  );
}
