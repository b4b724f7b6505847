// Cards, and the sections and rows that lists and settings are made of.
import type { LucideIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";
import css from "./Card.module.css";

interface CardProps extends ComponentProps<"div"> {
  /** `accent` is for what needs the person. */
  tone?: "accent" | "bad";
}

export function Card({ tone, className = "", ...rest }: CardProps) {
  return <div className={`${css.card} ${className}`} data-tone={tone} {...rest} />;
}

interface SectionProps {
  title: string;
  about?: string;
  children: ReactNode;
}

export function Section({ title, about, children }: SectionProps) {
  const id = useId();
  return (
    <section className={css.section} aria-labelledby={id}>
      <h2 id={id} className="eyebrow">
        {title}
      </h2>
      {about && <p className="hint">{about}</p>}
      {children}
    </section>
  );
}

/** A card of rows with lines between them. */
export function Rows({ children }: { children: ReactNode }) {
  return <ul className={`${css.card} ${css.rows}`}>{children}</ul>;
}

interface RowProps {
  icon?: LucideIcon;
  tone?: "good" | "bad";
  title: ReactNode;
  about?: ReactNode;
  /** Under the whole row: an error, or the result of one of its actions. */
  below?: ReactNode;
  children?: ReactNode;
}

export function Row({ icon: Icon, tone, title, about, below, children }: RowProps) {
  return (
    <li className={css.row}>
      <div className={css.lead}>
        {Icon && (
          <span className={css.icon} data-tone={tone}>
            <Icon aria-hidden />
          </span>
        )}
        <div>
          <div className={css.title}>{title}</div>
          {about && <div className="hint">{about}</div>}
        </div>
      </div>
      {children && <div className={css.controls}>{children}</div>}
      {below && <div className={css.below}>{below}</div>}
    </li>
  );
}

export function Tag({ children }: { children: string }) {
  return <span className={css.tag}>{children}</span>;
}
