// Says, on any page, that Kith is waiting for a yes somewhere else, and lets it be given here.
import { useState } from "react";
import { Link, useRoute } from "wouter";
import { api } from "@/app/api";
import { ApprovalCard } from "@/features/steps";
import { Banner } from "@/ui/Banner";
import { Boundary } from "@/ui/Boundary";
import { Button } from "@/ui/Button";
import { Dialog, DialogActions } from "@/ui/Dialog";
import { Exact } from "@/ui/Exact";
import { facts } from "@/ui/format";
import { Loading } from "@/ui/States";
import { t } from "@/ui/text";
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
    <Banner title={t("Needs you")} urgent>
      <p className="one-line" role="alert">
        <Exact
          text={facts(first.approval?.question, others > 0 && t("{{others}} more", { others }))}
        />
      </p>
      <Button look="primary" onClick={() => setOpened(first.id)}>
        {t("Review")}
      </Button>
      {reviewed && <Review step={reviewed} onClose={() => setOpened(undefined)} />}
    </Banner>
  );
}

function Review({ step, onClose }: { step: Step; onClose(): void }) {
  const { data } = api.useQuery("get", "/api/chat/conversations/{conversation}", {
    params: { path: { conversation: step.conversation } },
  });
  const title = data?.app ? t("The app “{{app}}” asks", { app: data.app }) : t("Kith asks");
  return (
    <Dialog title={title} wide onClose={onClose}>
      {/* Always first, so that the focus starts here and a held Enter key allows nothing. */}
      <Link className="link one-line" href={`/c/${step.conversation}`} onClick={onClose}>
        {data?.title ?? t("Conversation")}
      </Link>
      <Boundary waiting={<Loading />}>
        <ApprovalCard step={step} />
      </Boundary>
      <DialogActions leave={t("Later")} />
    </Dialog>
  );
}
