// The list of conversations: the newest in the sidebar, and all of them on a page.
import { useInfiniteQuery } from "@tanstack/react-query";
import { SquarePen } from "lucide-react";
import { Link } from "wouter";
import { client } from "@/app/api";
import { Button } from "@/ui/Button";
import { Section } from "@/ui/Card";
import { facts, when } from "@/ui/format";
import { NavLink } from "@/ui/NavLink";
import { Page } from "@/ui/Page";
import { Empty, Loaded } from "@/ui/States";
import { t } from "@/ui/text";
import css from "./Conversations.module.css";
import { DiscretionMarks } from "./Discretion";

const PATH = "/api/chat/conversations";
const PAGE = 40;

export function useConversations() {
  return useInfiniteQuery({
    queryKey: ["get", PATH, "pages"],
    initialPageParam: undefined as string | undefined,
    async queryFn({ pageParam: before, signal }) {
      const { data } = await client.GET(PATH, {
        params: { query: { limit: PAGE, before } },
        signal,
      });
      return data ?? [];
    },
    getNextPageParam: (page) => page[PAGE - 1]?.updated,
    select: ({ pages }) => pages.flat(),
  });
}

export function Recent() {
  const { data, hasNextPage } = useConversations();
  if (!data) return null;
  return (
    <Section title={t("Recent")}>
      <div>
        {data.length === 0 && <p className={css.none}>{t("Say hello to start the first one.")}</p>}
        {data.map(({ id, title, ...discretion }) => (
          <NavLink key={id} to={`/c/${id}`}>
            <span className="one-line">{title}</span>
            <DiscretionMarks discretion={discretion} />
          </NavLink>
        ))}
        {hasNextPage && <NavLink to="/conversations">{t("All conversations")}</NavLink>}
      </div>
    </Section>
  );
}

export function ConversationsPage() {
  const query = useConversations();
  return (
    <Page
      title={t("Conversations")}
      actions={
        <Link href="/" className="button quiet">
          <SquarePen aria-hidden />
          {t("New")}
        </Link>
      }
    >
      <Loaded query={query}>
        {(conversations) =>
          conversations.length === 0 ? (
            <Empty title={t("No conversations yet")} about={t("Say hello to start the first one.")}>
              <Link href="/" className="button primary">
                {t("Start a conversation")}
              </Link>
            </Empty>
          ) : (
            <div>
              {conversations.map(({ id, title, updated, app, ...discretion }) => (
                <NavLink key={id} to={`/c/${id}`}>
                  <span className="one-line">{title}</span>
                  <DiscretionMarks discretion={discretion} />
                  <span className={css.when}>{facts(app, when(updated))}</span>
                </NavLink>
              ))}
            </div>
          )
        }
      </Loaded>
      {query.hasNextPage && (
        <Button disabled={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
          {t("Show older ones")}
        </Button>
      )}
    </Page>
  );
}
