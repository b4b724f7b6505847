// Conversations: starting one, following one as it is written, and answering what Kith asks.
import { EyeOff, Ghost, MessageCircle, MessagesSquare } from "lucide-react";
import { lazy } from "react";
import { navigate } from "wouter/use-browser-location";
import type { Feature } from "@/app/feature";
import { t } from "@/ui/text";
import { ConversationPage } from "./ConversationPage";
import { Recent } from "./Conversations";
import { HomePage } from "./HomePage";
import { NeedsYou } from "./NeedsYou";
import { FilesUsed, Presence } from "./Panel";

export { Pinned, useConversations } from "./Conversations";
export { useDiscretion } from "./Discretion";
export { Start } from "./HomePage";
export const ConversationsList = lazy(() => import("./ConversationsList"));

export const chat: Feature = {
  pages: [
    { path: "/", Content: HomePage },
    { path: "/c/:id", Content: ConversationPage },
    { path: "/conversations", Content: lazy(() => import("./ConversationsPage")) },
  ],
  places: [
    { label: t("Chat"), icon: MessageCircle, to: "/", within: /^\/c\//, tab: true },
    { label: t("Recent"), icon: MessagesSquare, to: "/conversations", tab: true },
    { label: t("New private conversation"), icon: EyeOff, to: () => navigate("/?private=1") },
    {
      label: t("New conversation off the record"),
      icon: Ghost,
      to: () => navigate("/?off_record=1"),
    },
  ],
  sidebar: [Recent],
  panel: [Presence, FilesUsed],
  everywhere: [NeedsYou],
};
