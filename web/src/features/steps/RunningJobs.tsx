// Says, on any page, which commands are running, and lets them be watched and stopped there.
import { lazy, useEffect, useRef, useState } from "react";
import { Link } from "wouter";
import { api, type Schemas } from "@/app/api";
import { client } from "@/app/api/client";
import { Banner } from "@/ui/Banner";
import { Boundary } from "@/ui/Boundary";
import { Button } from "@/ui/Button";
import { Dialog, DialogActions } from "@/ui/Dialog";
import { Exact } from "@/ui/Exact";
import { Loading } from "@/ui/States";
import { toast } from "@/ui/Toasts";
import { t } from "@/ui/text";
import { StopButton } from "./StopButton";

const CommandCard = lazy(() => import("./CommandCard"));

const BRIEF = 1500; // ms; a bar for every short command would make the page jump

/** A job's card may be far up its conversation by the time that it ends. */
function useNewsOfEndings(jobs: Schemas["JobRow"][]) {
  const known = useRef<number[]>([]);
  useEffect(() => {
    const ended = known.current.filter((id) => jobs.every((job) => job.id !== id));
    known.current = jobs.filter(({ card }) => card.background).map(({ id }) => id);
    // One whose conversation was deleted has no row any more, and needs no news.
    for (const id of ended) announce(id).catch(() => {});
  }, [jobs]);
}

async function announce(id: number) {
  const { data } = await client.GET("/api/commands/{id}", { params: { path: { id } } });
  if (!data) return;
  const { text, exit_code: code, note } = data.card;
  const command = text.length > 40 ? `${text.slice(0, 40)}…` : text;
  const words = code
    ? t("“{{command}}” failed with exit code {{code}}.", { command, code })
    : t("“{{command}}” has ended.", { command });
  toast({ text: `${words} ${note}`.trim(), bad: !!code || note.includes(".unchecked") });
}

export function RunningJobs() {
  const { data: jobs = [] } = api.useQuery("get", "/api/commands");
  const [lasting, setLasting] = useState(false);
  const [open, setOpen] = useState(false);
  const [first] = jobs;
  const oldest = first?.id;
  useNewsOfEndings(jobs);

  useEffect(() => {
    if (oldest === undefined) {
      setLasting(false);
      setOpen(false);
      return;
    }
    const timer = setTimeout(setLasting, BRIEF, true);
    return () => clearTimeout(timer);
  }, [oldest]);

  if (!first || !lasting) return null;
  const close = () => setOpen(false);
  return (
    <Banner title={t("Running")}>
      <p className="one-line">
        {jobs.length > 1 ? (
          t("{{jobs}} commands", { jobs: jobs.length })
        ) : (
          <code className="hint">
            <Exact text={first.card.text.slice(0, 200).replaceAll("\n", " ")} />
          </code>
        )}
      </p>
      <Button look="quiet" onClick={() => setOpen(true)}>
        {t("Show")}
      </Button>
      {jobs.length === 1 && <StopButton key={first.id} job={first.id} />}
      {open && (
        <Dialog title={t("Running now")} wide onClose={close}>
          <Boundary waiting={<Loading />}>
            {jobs.map(({ id, card, conversation }) => (
              <CommandCard key={id} id={id} card={card}>
                <Link
                  className="button quiet"
                  href={`/c/${conversation}?entry=${id}`}
                  onClick={close}
                >
                  {t("Go to it")}
                </Link>
              </CommandCard>
            ))}
          </Boundary>
          <DialogActions leave={t("Close")} />
        </Dialog>
      )}
    </Banner>
  );
}
