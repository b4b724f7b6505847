// The message catalogue. English is the key, so a missing translation shows the English.
import i18next from "i18next";

void i18next.init({
  lng: "en",
  resources: {},
  initAsync: false,
  keySeparator: false,
  nsSeparator: false,
  interpolation: { escapeValue: false }, // the result only ever becomes a text node
});

export function t(english: string, values: Record<string, string | number> = {}): string {
  return i18next.t(english, { replace: values });
}
