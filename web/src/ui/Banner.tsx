// A bar across the top of every page, about something that is going on elsewhere.
import type { ReactNode } from "react";
import css from "./Banner.module.css";

interface Props {
  title: string;
  /** It needs the person. */
  urgent?: boolean;
  children: ReactNode;
}

export function Banner({ title, urgent, children }: Props) {
  return (
    <section className={css.banner} data-urgent={urgent} aria-label={title}>
      <h2 className="eyebrow">{title}</h2>
      {children}
    </section>
  );
}
