// Server data as queries and mutations, and the rule that keeps it fresh.
import { MutationCache, type Query, QueryClient } from "@tanstack/react-query";
import createQueries from "openapi-react-query";
import { toast } from "@/ui/Toasts";
import { ApiError, client } from "./client";
import { askingForPin } from "./pin";
import type { components } from "./schema";

export { forgetDrafts, leave } from "./leaving";
export { type PinQuestion, pinQuestions } from "./pin";
export { ApiError, client };
export type Schemas = components["schemas"];

client.use(askingForPin); // added last, so it is the first to see each answer

/** `api.useQuery("get", path)` and `api.useMutation(method, path)`. */
export const api = createQueries(client);

/** Options for a mutation whose error shows beside its control. Any other's is a toast. */
export const INLINE = { meta: { inline: true } };

export const queries = new QueryClient({
  defaultOptions: {
    // The event stream says when data is stale, and a server on loopback needs no network.
    queries: { staleTime: Number.POSITIVE_INFINITY, retry: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
  mutationCache: new MutationCache({
    // A mutation counts as pending until the data that it changed is fresh.
    onSettled: (_data, _error, _variables, _result, { options }) =>
      refresh(topicOf(options.mutationKey)),
    onError(error, _variables, _result, { meta }) {
      if (error.message && !meta?.inline) toast({ text: error.message, bad: true });
    },
  }),
});

/** A key is [method, "/api/<topic>/...", ...]. */
function topicOf(key: readonly unknown[] = []): string | undefined {
  return String(key[1]).split("/")[2];
}

/** Fetches again what is shown from /api/<topic>, or from every topic. */
export async function refresh(topic?: string): Promise<void> {
  const filter = { predicate: (query: Query) => !topic || topicOf(query.queryKey) === topic };
  await queries.cancelQueries(filter); // an answer on its way may predate the change
  await queries.invalidateQueries(filter);
}
