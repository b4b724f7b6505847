// Safety: what Kith did, what left this computer, and the emergency lock.
import { History, Lock, ShieldCheck } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "@/app/feature";
import { t } from "@/ui/text";
import { LocalOnlyBadge } from "./Badge";
import { LockDialog, locking } from "./Lock";

export const safety: Feature = {
  pages: [
    { path: "/activity", Content: lazy(() => import("./ActivityPage")) },
    { path: "/privacy", Content: lazy(() => import("./PrivacyPage")) },
  ],
  places: [
    { label: t("Activity"), icon: History, to: "/activity", sidebar: "top" },
    { label: t("Emergency lock"), icon: Lock, to: () => locking.set(true), sidebar: "foot" },
    { label: t("Privacy"), icon: ShieldCheck, to: "/privacy", sidebar: "foot" },
  ],
  everywhere: [LocalOnlyBadge, LockDialog],
};
