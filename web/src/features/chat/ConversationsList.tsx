// A list of conversations on a page, each with its menu.
import { Pin } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import type { Schemas } from "@/app/api";
import { Button } from "@/ui/Button";
import { Rows, Tag } from "@/ui/Card";
import { facts, when } from "@/ui/format";
import { Loaded } from "@/ui/States";
import { t } from "@/ui/text";
import ConversationMenu from "./ConversationMenu";
import { type Only, useConversations } from "./Conversations";
import css from "./ConversationsList.module.css";
import { DiscretionMarks } from "./Discretion";

interface Props {
  only: Only;
  empty: ReactNode;
  /** How many to show until more are asked for, where something else lies below. */
  atFirst?: number;
}

export default function ConversationsList({ only, empty, atFirst }: Props) {
  const query = useConversations(only);
  const [most, setMost] = useState(atFirst);
  const isCut = !!most && !!query.data?.[most];
  const more = () => (isCut ? setMost(undefined) : query.fetchNextPage());

  return (
    <div className="stack">
      <Loaded query={query}>
        {(conversations) =>
          conversations.length === 0 ? (
            empty
          ) : (
            <Rows>
              {conversations.slice(0, most).map((each) => (
                <Line key={each.id} conversation={each} withProject={!only.project} />
              ))}
            </Rows>
          )
        }
      </Loaded>
      {(isCut || query.hasNextPage) && (
        <Button disabled={query.isFetchingNextPage} onClick={more}>
          {t("Show older ones")}
        </Button>
      )}
    </div>
  );
}

interface LineProps {
  conversation: Schemas["Conversation"];
  withProject: boolean;
}

function Line({ conversation, withProject }: LineProps) {
  const { id, title, updated, app, pinned, tags, project_name } = conversation;
  return (
    <li className={css.line}>
      <Link href={`/c/${id}`}>
        <span className={css.title}>
          <span className="one-line">{title}</span>
          {pinned && <Pin role="img" aria-label={t("Pinned")} aria-hidden={false} />}
          <DiscretionMarks discretion={conversation} />
        </span>
        <span className={css.facts}>
          {facts(when(updated), withProject && project_name, app)}
          {tags.map((tag) => (
            <Tag key={tag}>{tag}</Tag>
          ))}
        </span>
      </Link>
      <ConversationMenu conversation={conversation} inList />
    </li>
  );
}
