// Fetching conversations a page at a time, and the sidebar's lists of them.
import { useInfiniteQuery } from "@tanstack/react-query";
import { client, type Schemas } from "@/app/api";
import { Section } from "@/ui/Card";
import { NavLink } from "@/ui/NavLink";
import { t } from "@/ui/text";
import css from "./Conversations.module.css";
import { DiscretionMarks } from "./Discretion";

const PATH = "/api/chat/conversations";
const PAGE = 40;
const IN_SIDEBAR = 15;

export interface Only {
  project?: string;
  tag?: string;
  pinned?: boolean;
  archived?: boolean;
}

export function useConversations(only: Only = {}) {
  return useInfiniteQuery({
    queryKey: ["get", PATH, "pages", only],
    initialPageParam: undefined as Schemas["Conversation"] | undefined,
    async queryFn({ pageParam: last, signal }) {
      const query = { ...only, limit: PAGE, before: last?.updated, before_id: last?.id };
      return (await client.GET(PATH, { params: { query }, signal })).data ?? [];
    },
    getNextPageParam: (page) => page[PAGE - 1],
    select: ({ pages }) => pages.flat(),
  });
}

function Links({ conversations }: { conversations: Schemas["Conversation"][] }) {
  return conversations.map(({ id, title, ...discretion }) => (
    <NavLink key={id} to={`/c/${id}`}>
      <span className="one-line">{title}</span>
      <DiscretionMarks discretion={discretion} />
    </NavLink>
  ));
}

export function Pinned() {
  const { data } = useConversations({ pinned: true });
  if (!data?.length) return null;
  return (
    <Section title={t("Pinned")}>
      <div className={css.shelf}>
        <Links conversations={data} />
      </div>
    </Section>
  );
}

export function Recent() {
  const { data } = useConversations();
  if (!data) return null;
  return (
    <Section title={t("Recent")}>
      <div>
        {data.length === 0 && <p className={css.none}>{t("Say hello to start the first one.")}</p>}
        <Links conversations={data.filter(({ pinned }) => !pinned).slice(0, IN_SIDEBAR)} />
        <NavLink to="/conversations">
          <span className={css.all}>{t("All conversations")}</span>
        </NavLink>
      </div>
    </Section>
  );
}
