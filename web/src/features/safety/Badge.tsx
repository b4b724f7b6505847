// The line across every page while "Nothing leaves this computer" is on.
import { ShieldCheck } from "lucide-react";
import { Link } from "wouter";
import { useSettingRow } from "@/features/settings";
import { t } from "@/ui/text";
import css from "./Badge.module.css";

export const LOCAL_ONLY = "privacy.local_only";

export function LocalOnlyBadge() {
  if (useSettingRow(LOCAL_ONLY)?.value !== true) return null;
  return (
    <Link href="/privacy" className={css.badge}>
      <ShieldCheck aria-hidden />
      {t("Nothing leaves this computer")}
    </Link>
  );
}
