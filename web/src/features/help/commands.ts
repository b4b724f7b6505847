// The slash commands that the server declares, and handing one to the message box.
import { api, queries, type Schemas } from "@/app/api";
import { createStore } from "@/ui/store";

export type Command = Schemas["SlashRow"];

const PATH = "/api/help/commands";

export function useCommands(enabled = true) {
  return api.useQuery("get", PATH, {}, { enabled }).data ?? [];
}

/** The words of a command such as /new, which go to another conversation. Else undefined. */
export async function wordsForAnother(text: string): Promise<string | undefined> {
  const [, name, words = ""] = /^\/([a-z]+)(?:\s+(.*))?$/is.exec(text.trim()) ?? [];
  if (!name) return undefined;
  const commands = await queries.ensureQueryData(api.queryOptions("get", PATH, {}));
  return commands.some((each) => each.fresh && each.name === name.toLowerCase())
    ? words
    : undefined;
}

/** Asks the message box on the page to run a command, or to begin one that takes words. */
export const offered = createStore<Command | undefined>(undefined);
