// Sizes, durations and dates as a person would write them.
import { t } from "./text";

function amount(value: number, unit: string, digits: number): string {
  return value.toLocaleString(undefined, { style: "unit", unit, maximumFractionDigits: digits });
}

export function size(bytes: number): string {
  if (bytes >= 1e9) return amount(bytes / 1e9, "gigabyte", 1);
  if (bytes >= 1e6) return amount(bytes / 1e6, "megabyte", 0);
  return amount(Math.max(bytes / 1e3, 0.1), "kilobyte", 1);
}

export function duration(seconds: number): string {
  const rounded = Math.max(seconds, 0.1).toLocaleString(undefined, { maximumFractionDigits: 1 });
  return t("{{seconds}} s", { seconds: rounded });
}

/** The time for today, the day for this year, and the whole date before that. */
export function when(iso: string): string {
  const time = new Date(iso);
  const now = new Date();
  if (time.toDateString() === now.toDateString()) {
    return time.toLocaleTimeString(undefined, { timeStyle: "short" });
  }
  const year = time.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return time.toLocaleDateString(undefined, { day: "numeric", month: "long", year });
}

/** Joins the facts that are known into one line. */
export function facts(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}
