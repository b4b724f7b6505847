// The Activity page: every step that Kith took or was kept from, newest first, day by day.
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useSearchParams } from "wouter";
import { client } from "@/app/api";
import { Button } from "@/ui/Button";
import { Rows, Section } from "@/ui/Card";
import { Choices } from "@/ui/Form";
import { day } from "@/ui/format";
import { grouped } from "@/ui/grouped";
import { Page } from "@/ui/Page";
import { Empty, Loaded } from "@/ui/States";
import { t } from "@/ui/text";
import css from "./Activity.module.css";
import { AuditedStep } from "./AuditedStep";

const PATH = "/api/safety/audit";
const PAGE = 50;
const KINDS = [
  { value: "all", label: t("All") },
  { value: "asked", label: t("Asked") },
  { value: "blocked", label: t("Blocked") },
  { value: "changes", label: t("Changes") },
  { value: "undoable", label: t("Undoable") },
  { value: "web", label: t("Web") },
] as const;

export default function ActivityPage() {
  const [search, setSearch] = useSearchParams();
  const kind = KINDS.find(({ value }) => value === search.get("kind"))?.value ?? "all";
  const q = search.get("q") ?? "";
  const filter = (change: object) => setSearch({ kind, q, ...change }, { replace: true });

  const query = useInfiniteQuery({
    queryKey: ["get", PATH, kind, q],
    initialPageParam: undefined as number | undefined,
    async queryFn({ pageParam: before, signal }) {
      const params = { query: { kind, q, limit: PAGE, before } };
      return (await client.GET(PATH, { params, signal })).data ?? [];
    },
    getNextPageParam: (page) => page[PAGE - 1]?.step.id,
    select: ({ pages }) => pages.flat(),
    placeholderData: keepPreviousData,
    staleTime: 0,
  });

  return (
    <Page title={t("Activity")}>
      <div className={css.filters}>
        <Choices
          label={t("Show")}
          choices={[...KINDS]}
          value={kind}
          onChange={(kind) => filter({ kind })}
        />
        <input
          className="input"
          type="search"
          maxLength={200}
          aria-label={t("Search the activity")}
          placeholder={t("File, command or site")}
          value={q}
          onChange={({ target }) => filter({ q: target.value })}
        />
      </div>
      <Loaded query={query}>
        {(rows) =>
          rows.length === 0 ? (
            <Nothing filtered={kind !== "all" || q !== ""} />
          ) : (
            grouped(rows, ({ step }) => day(step.time)).map(([title, members]) => (
              <Section key={title} title={title}>
                <Rows>
                  {members.map((row) => (
                    <AuditedStep key={row.step.id} {...row} />
                  ))}
                </Rows>
              </Section>
            ))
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

function Nothing({ filtered }: { filtered: boolean }) {
  return filtered ? (
    <Empty title={t("Nothing matches")} about={t("Try other words, or choose All.")} />
  ) : (
    <Empty
      title={t("Nothing yet")}
      about={t("Ask Kith to read a file or search the web, and each step is listed here.")}
    />
  );
}
