// One line of a list of places, marked when it is the current one.
import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import css from "./NavLink.module.css";

interface Props {
  /** An address, or what to do for a place that has none. */
  to: string | (() => void);
  /** Other addresses that count as this place. */
  within?: RegExp;
  className?: string;
  children: ReactNode;
}

export function NavLink({ to, within, className = css.link, children }: Props) {
  const [location] = useLocation();
  if (typeof to !== "string") {
    return (
      <button type="button" className={className} onClick={to}>
        {children}
      </button>
    );
  }
  const current = location === to || within?.test(location);
  return (
    <Link href={to} className={className} aria-current={current ? "page" : undefined}>
      {children}
    </Link>
  );
}
