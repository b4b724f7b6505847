// The page of one conversation: its bar, its turns, the message box and the side panel.
import { PanelRight } from "lucide-react";
import { lazy } from "react";
import { useParams } from "wouter";
import { api } from "@/app/api";
import { NotFound } from "@/app/NotFound";
import { Slot } from "@/app/Slot";
import { InConversation, ModelBadge } from "@/features/models";
import { Boundary } from "@/ui/Boundary";
import { IconButton } from "@/ui/Button";
import { PageBar } from "@/ui/Page";
import { remembered } from "@/ui/remembered";
import { useStore } from "@/ui/store";
import { t } from "@/ui/text";
import { Composer } from "./Composer";
import css from "./ConversationPage.module.css";
import { Filed } from "./ConversationsFiled";
import { DiscretionBar, Forgotten } from "./Discretion";
import { isOffRecord } from "./drafts";
import { Ring } from "./Ring";
import { Transcript } from "./Transcript";
import { CurrentThread, useThread } from "./useThread";

const ConversationMenu = lazy(() => import("./ConversationMenu"));

export function ConversationPage() {
  const { id } = useParams<{ id: string }>();
  return <Conversation key={id} id={id} />;
}

function Conversation({ id }: { id: string }) {
  const about = api.useQuery("get", "/api/chat/conversations/{conversation}", {
    params: { path: { conversation: id } },
  });
  const { thread, pages } = useThread(id);
  const panel = remembered("panel");
  const open = useStore(panel) !== "closed";
  const own = !!about.data?.own;

  if (thread.state === "missing" || about.error?.status === 404) {
    if (isOffRecord(id)) return <Forgotten />;
    return <NotFound about={t("This conversation was deleted, or its address is wrong.")} />;
  }

  return (
    <InConversation about={about.data} entries={thread.entries}>
      <div className={css.page}>
        <div className={css.talk}>
          <PageBar
            title={about.data?.title ?? t("Conversation")}
            tab={isOffRecord(id) ? t("Off the record") : undefined}
            beside={<Ring conversation={id} thread={thread} own={own} />}
          >
            {about.data && <Filed conversation={about.data} />}
            <ModelBadge />
            <div className={css.menu}>
              <Boundary broken={false}>
                <CurrentThread value={thread}>
                  {about.data && <ConversationMenu conversation={about.data} />}
                </CurrentThread>
              </Boundary>
            </div>
            <IconButton
              icon={PanelRight}
              label={t("Side panel")}
              className={css.toggle}
              aria-expanded={open}
              onClick={() => panel.set(open ? "closed" : "")}
            />
          </PageBar>
          {about.data && <DiscretionBar conversation={about.data} />}
          <Transcript thread={thread} pages={pages} own={own} />
          <div className={css.foot}>
            {about.data?.app && (
              <p className={`hint ${css.origin}`}>
                {t("“{{app}}” began this conversation through the API.", { app: about.data.app })}
              </p>
            )}
            <Composer conversation={id} running={thread.running} placeholder={t("Message Kith")} />
          </div>
        </div>
        {open && (
          <section className={css.panel} aria-label={t("About this conversation")}>
            {/* Not around the whole page: React would search every turn at each change. */}
            <CurrentThread value={thread}>
              <Slot name="panel" />
            </CurrentThread>
          </section>
        )}
      </div>
    </InConversation>
  );
}
