// For a conversation's bar: its project, and whether it is archived.
import { Archive, Folder } from "lucide-react";
import { Link } from "wouter";
import type { Schemas } from "@/app/api";
import { t } from "@/ui/text";
import css from "./Conversations.module.css";

export function Filed({ conversation }: { conversation?: Schemas["Conversation"] }) {
  return (
    <div className={css.filing}>
      {conversation?.archived && (
        <span className={css.filed}>
          <Archive aria-hidden />
          <span>{t("Archived")}</span>
        </span>
      )}
      {conversation?.project && (
        <Link href={`/projects/${conversation.project}`} className={css.filed}>
          <Folder aria-hidden />
          <span className="one-line">{conversation.project_name}</span>
        </Link>
      )}
    </div>
  );
}
