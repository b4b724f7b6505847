// Sizes, durations and dates as a person would write them.
import { t } from "./text";

function amount(value: number, unit: string, digits: number): string {
  return value.toLocaleString(undefined, { style: "unit", unit, maximumFractionDigits: digits });
}

export function size(bytes: number): string {
  if (bytes >= 1e9) return amount(bytes / 1e9, "gigabyte", 1);
  if (bytes >= 1e6) return amount(bytes / 1e6, "megabyte", 0);
  if (bytes >= 1e3) return amount(bytes / 1e3, "kilobyte", 0);
  return t("{{bytes}} B", { bytes });
}

export function duration(seconds: number): string {
  if (seconds < 0.05) return t("under 0.1 s");
  const rounded = seconds.toLocaleString(undefined, { maximumFractionDigits: 1 });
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
