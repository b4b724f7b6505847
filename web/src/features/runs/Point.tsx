// The frame of one point on a timeline, and a part of it that opens.
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { Boundary } from "@/ui/Boundary";
import { Tag } from "@/ui/Card";
import { Exact } from "@/ui/Exact";
import { duration } from "@/ui/format";
import { t } from "@/ui/text";
import { type Run, versionName } from "./run";
import css from "./Timeline.module.css";

interface Props {
  icon: ReactNode;
  title: string;
  tag?: string | false;
  seconds?: number | null;
  /** With these, an entry that was taken over from another version says so. */
  run?: Run;
  id?: number;
  children: ReactNode;
}

export function Point({ icon, title, tag, seconds, run, id, children }: Props) {
  const origin = run?.origins.find(({ entry }) => entry === id);
  return (
    <li className={css.point} data-copied={!!origin}>
      <span className={css.icon} aria-hidden>
        {icon}
      </span>
      <div className={css.head}>
        <h3>
          <Exact text={title} />
        </h3>
        {tag && <Tag>{tag}</Tag>}
        {origin?.changed && <Tag>{t("Result changed")}</Tag>}
        {!origin && typeof seconds === "number" && (
          <span className={css.time}>{duration(seconds)}</span>
        )}
      </div>
      <div className={css.body}>
        {run && origin && (
          <p className={css.fact}>
            {t("Taken over, not run again.")}{" "}
            <Link href={`/runs/${origin.turn}`}>{versionName(run.message, origin.turn)}</Link>
          </p>
        )}
        {children}
      </div>
    </li>
  );
}

interface MoreProps {
  label: string;
  open?: boolean;
  children: ReactNode;
}

/** What it holds is drawn only while it is open. */
export function More({ label, open: atFirst = false, children }: MoreProps) {
  const [open, setOpen] = useState(atFirst);
  return (
    <details className={css.more} open={open} onToggle={(e) => setOpen(e.currentTarget.open)}>
      <summary>
        <ChevronRight aria-hidden />
        <Exact text={label} />
      </summary>
      {open && (
        <div dir="auto">
          <Boundary>{children}</Boundary>
        </div>
      )}
    </details>
  );
}
