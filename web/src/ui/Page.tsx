// The frame of a page: the bar with its title, and a column that scrolls.
import type { ReactNode } from "react";
import css from "./Page.module.css";
import { t } from "./text";

interface BarProps {
  title: string;
  /** For the browser's tab, and so its history, if not the title. */
  tab?: string;
  /** Stays right after the title. */
  beside?: ReactNode;
  children?: ReactNode;
}

export function PageBar({ title, tab = title, beside, children }: BarProps) {
  return (
    <header className={css.bar}>
      <title>{t("{{page}} · Kith", { page: tab })}</title>
      <div className={css.title}>
        <h1 className="one-line">{title}</h1>
        {beside}
      </div>
      {children}
    </header>
  );
}

export function Column({ children }: { children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard
    <div className={css.scroll} tabIndex={0}>
      <div className={css.column}>{children}</div>
    </div>
  );
}

interface PageProps {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, actions, children }: PageProps) {
  return (
    <>
      <PageBar title={title}>{actions}</PageBar>
      <Column>{children}</Column>
    </>
  );
}
