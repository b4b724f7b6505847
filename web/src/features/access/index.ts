// Access: the password, the PIN, keys for other apps, and signing out.
import { KeyRound } from "lucide-react";
import { lazy } from "react";
import type { Feature } from "@/app/feature";
import { t } from "@/ui/text";
import { PasswordInvitation } from "./Password";
import { PinDialog } from "./PinDialog";

const Content = lazy(() => import("./Settings"));

export const access: Feature = {
  settings: [
    {
      name: "access",
      label: t("Access"),
      words: t("password PIN API keys tokens devices sign out"),
      icon: KeyRound,
      Content,
    },
  ],
  home: [PasswordInvitation],
  everywhere: [PinDialog],
};
