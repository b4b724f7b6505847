// One page of the manual.
import { ArrowLeft } from "lucide-react";
import { Link, useParams } from "wouter";
import { api } from "@/app/api";
import { NotFound } from "@/app/NotFound";
import { useAnchor } from "@/app/useAnchor";
import { Markdown } from "@/ui/markdown/Markdown";
import { Page } from "@/ui/Page";
import { Loaded } from "@/ui/States";
import { t } from "@/ui/text";
import css from "./Help.module.css";

export default function ManualPage() {
  const { name } = useParams<{ name: string }>();
  const page = api.useQuery("get", "/api/help/pages/{name}", { params: { path: { name } } });
  useAnchor(page.isSuccess && name === page.data.name);
  if (page.error?.status === 404) return <NotFound about={page.error.message} />;

  const back = (
    <Link href="/help" className="button quiet">
      <ArrowLeft aria-hidden />
      {t("All of Help")}
    </Link>
  );
  return (
    <Page key={name} title={page.data?.title ?? t("Help")} actions={back}>
      <Loaded query={page}>
        {({ sections }) => (
          <>
            {sections.length > 3 && (
              <nav className="cluster" aria-label={t("On this page")}>
                {sections
                  .filter(({ level }) => level === 2)
                  .map(({ anchor, title }) => (
                    <a key={anchor} href={`#${anchor}`} className="button">
                      {title}
                    </a>
                  ))}
              </nav>
            )}
            {sections.map(({ anchor, title, level, text }) => {
              const Heading = level === 2 ? "h2" : "h3";
              return (
                <section key={anchor} id={anchor} tabIndex={-1} className={css.section}>
                  {level > 1 && <Heading>{title}</Heading>}
                  <Markdown text={text} />
                </section>
              );
            })}
          </>
        )}
      </Loaded>
    </Page>
  );
}
