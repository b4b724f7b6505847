// Reads settings, and applies the one that changes every page.
import { useEffect } from "react";
import { api, client } from "@/app/api";
import { remembered } from "@/ui/remembered";
import { toast } from "@/ui/Toasts";

/** It is undefined until the settings have loaded. */
export function useSettingRow(key: string) {
  return api.useQuery("get", "/api/settings").data?.find((row) => row.key === key);
}

/** The value of a setting that holds text. */
export function useSetting(key: string): string | undefined {
  const value = useSettingRow(key)?.value;
  return typeof value === "string" ? value : undefined;
}

export function setTheme(value: string) {
  client
    .PUT("/api/settings/{key}", { params: { path: { key: "theme" } }, body: { value } })
    .catch(({ message }: Error) => toast({ text: message, bad: true }));
}

export function Theme() {
  const theme = useSetting("theme");
  useEffect(() => {
    if (!theme) return;
    document.documentElement.dataset.theme = theme;
    remembered("theme").set(theme); // for ui/first-paint.js
  }, [theme]);
  return null;
}
