// Access: the password, keys for other apps, and signing out.
import { KeyRound } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "@/app/feature";
import { t } from "@/ui/text";
import { PasswordInvitation } from "./Password";

const Content = lazy(() => import("./Settings"));

export const access: Feature = {
  settings: [{ name: "access", label: t("Access"), icon: KeyRound, Content }],
  home: [PasswordInvitation],
};
