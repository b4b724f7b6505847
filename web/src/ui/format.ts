// Sizes, durations and dates as a person would write them.
import { t } from "./text";

function amount(value: number, unit: string, digits: number): string {
  return value.toLocaleString(undefined, { style: "unit", unit, maximumFractionDigits: digits });
}

export function size(bytes: number): string {
  if (bytes >= 1e12) return amount(bytes / 1e12, "terabyte", 1);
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

/** A long time, roughly. */
export function span(seconds: number): string {
  const hours = seconds / 3600;
  const [unit, value] =
    hours >= 48 ? ["day", hours / 24] : hours >= 1 ? ["hour", hours] : ["minute", hours * 60];
  return Math.floor(value).toLocaleString(undefined, { style: "unit", unit, unitDisplay: "long" });
}

/** `share` is from 0 to 100. */
export function percent(share: number): string {
  return amount(share, "percent", 0);
}

export function clock(iso: string): string {
  return new Date(iso).toLocaleTimeString(undefined, { timeStyle: "short" });
}

const isToday = (iso: string) => new Date(iso).toDateString() === new Date().toDateString();

export function day(iso: string): string {
  return isToday(iso) ? t("Today") : when(iso);
}

/** The time for today, the day for this year, and the whole date before that. */
export function when(iso: string): string {
  if (isToday(iso)) return clock(iso);
  const time = new Date(iso);
  const year = time.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return time.toLocaleDateString(undefined, { day: "numeric", month: "long", year });
}

/** Joins the facts that are known into one line. */
export function facts(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}
