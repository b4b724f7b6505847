// Says, on any page, which commands are running, and lets them be watched and stopped there.
import { lazy, useEffect, useState } from "react";
import { Link } from "wouter";
import { api } from "@/app/api";
import { Banner } from "@/ui/Banner";
import { Boundary } from "@/ui/Boundary";
import { Button } from "@/ui/Button";
import { Dialog, DialogActions } from "@/ui/Dialog";
import { Exact } from "@/ui/Exact";
import { Loading } from "@/ui/States";
import { t } from "@/ui/text";
import { StopButton } from "./StopButton";

const CommandCard = lazy(() => import("./CommandCard"));

const BRIEF = 1500; // ms; a bar for every short command would make the page jump

export function RunningJobs() {
  const { data: jobs = [] } = api.useQuery("get", "/api/commands");
  const [lasting, setLasting] = useState(false);
  const [open, setOpen] = useState(false);
  const [first] = jobs;
  const oldest = first?.id;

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
