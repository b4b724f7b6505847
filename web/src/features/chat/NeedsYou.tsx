// Says, on any page, that Kith is waiting for a yes somewhere else, and lets it be given here.
import { useState } from "react";
import { Link, useRoute } from "wouter";
import { api } from "@/app/api";
import { Button } from "@/ui/Button";
import { Dialog, DialogActions } from "@/ui/Dialog";
import { facts } from "@/ui/format";
import { t } from "@/ui/text";
import { ApprovalCard } from "./ApprovalCard";
import css from "./ApprovalCard.module.css";
import type { Step } from "./thread";

export function NeedsYou() {
  const { data = [] } = api.useQuery("get", "/api/chat/approvals");
  const [, here] = useRoute("/c/:id");
  const [opened, setOpened] = useState<number>();
  const waiting = data.filter((step) => step.conversation !== here?.id);
  const [first] = waiting;
  if (!first) return null;

  // By id, so that another request never slides in under a finger that is about to allow this one.
  const reviewed = waiting.find((step) => step.id === opened);
  const others = waiting.length - 1;
  return (
    <section className={css.banner} aria-label={t("Needs you")}>
      <h2 className="eyebrow">{t("Needs you")}</h2>
      <p className="one-line" role="alert">
        {facts(first.approval?.question, others > 0 && t("{{others}} more", { others }))}
      </p>
      <Button look="primary" onClick={() => setOpened(first.id)}>
        {t("Review")}
      </Button>
      {reviewed && <Review step={reviewed} onClose={() => setOpened(undefined)} />}
    </section>
  );
}

function Review({ step, onClose }: { step: Step; onClose(): void }) {
  const { data } = api.useQuery("get", "/api/chat/conversations/{conversation}", {
    params: { path: { conversation: step.conversation } },
  });
  const title = data?.app ? t("The app “{{app}}” asks", { app: data.app }) : t("Kith asks");
  return (
    <Dialog title={title} onClose={onClose}>
      {data && (
        <Link className="link one-line" href={`/c/${data.id}`} onClick={onClose}>
          {data.title}
        </Link>
      )}
      <ApprovalCard step={step} />
      <DialogActions leave={t("Later")} />
    </Dialog>
  );
}
