// How far a step got, in a word and an icon.
import { Ban, Check, CircleAlert, Clock, type LucideIcon } from "lucide-react";
import type { Schemas } from "@/app/api";
import { Spinner } from "@/ui/States";
import { t } from "@/ui/text";
import css from "./Result.module.css";

export type Step = Schemas["Step"];

type Status = { words: string; icon: LucideIcon; setback?: true };

export const STATUSES: Record<Step["status"], Status> = {
  pending: { words: t("Next"), icon: Clock },
  waiting: { words: t("Waiting for you"), icon: Clock },
  running: { words: t("Running"), icon: Clock },
  done: { words: t("Done"), icon: Check },
  failed: { words: t("Failed"), icon: CircleAlert, setback: true },
  denied: { words: t("Not allowed"), icon: Ban, setback: true },
  refused: { words: t("Refused"), icon: Ban, setback: true },
};

/** A step is done once its command has started, though that may run on, or end badly. */
export function progressOf({ status, card }: Step): Step["status"] {
  if (status !== "done" || card?.kind !== "command") return status;
  return card.state === "running" ? "running" : card.exit_code === 0 ? "done" : "failed";
}

export function StatusIcon({ status }: { status: Step["status"] }) {
  const { icon: Icon, setback } = STATUSES[status];
  if (status === "running") return <Spinner />;
  const tone = setback ? css.bad : status === "done" ? css.good : undefined;
  return <Icon className={tone} aria-hidden />;
}

/** Its title, with how it went unless it went well. */
export function outcome({ status, title }: Step): string {
  if (status === "done") return title;
  return t("{{status}}: {{step}}", { status: STATUSES[status].words, step: title });
}
