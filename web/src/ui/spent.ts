// Tokens and money as a person would write them.
import { t } from "./text";

/** One reply often costs less than a cent, which must not read as nothing. */
export function dollars(amount: number): string {
  const small = amount > 0 && amount < 0.01;
  return (small ? Math.max(amount, 0.0001) : amount).toLocaleString(undefined, {
    style: "currency",
    currency: "USD",
    currencyDisplay: "narrowSymbol",
    maximumFractionDigits: small ? 4 : 2,
  });
}

export function rounded(count: number): string {
  return count.toLocaleString(undefined, { notation: count < 1e5 ? "standard" : "compact" });
}

export function tokensOf({ input, output }: { input: number; output: number }): string {
  return t("{{tokens}} tokens", { tokens: rounded(input + output) });
}

export function costOf({ cost, unpriced }: { cost: number | null; unpriced: number }): string {
  if (cost === null) return t("Price unknown");
  if (!cost) return t("Free");
  return unpriced ? t("At least {{cost}}", { cost: dollars(cost) }) : dollars(cost);
}
