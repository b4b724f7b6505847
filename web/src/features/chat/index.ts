// Conversations: starting one, following one as it is written, and answering what Kith asks.
import { MessageCircle, MessagesSquare } from "lucide-react";
import type { Feature } from "@/app/feature";
import { t } from "@/ui/text";
import { ConversationPage } from "./ConversationPage";
import { ConversationsPage, Recent } from "./Conversations";
import { HomePage } from "./HomePage";
import { NeedsYou } from "./NeedsYou";
import { FilesUsed, Presence } from "./Panel";

export { useConversations } from "./Conversations";

export const chat: Feature = {
  pages: [
    { path: "/", Content: HomePage },
    { path: "/c/:id", Content: ConversationPage },
    { path: "/conversations", Content: ConversationsPage },
  ],
  places: [
    { label: t("Chat"), icon: MessageCircle, to: "/", within: /^\/c\//, tab: true },
    { label: t("Recent"), icon: MessagesSquare, to: "/conversations", tab: true },
  ],
  sidebar: [Recent],
  panel: [Presence, FilesUsed],
  everywhere: [NeedsYou],
};
