// The emergency lock's one confirmation.
import { api, forgetDrafts, leave } from "@/app/api";
import { Confirm } from "@/ui/Dialog";
import { createStore, useStore } from "@/ui/store";
import { t } from "@/ui/text";

export const locking = createStore(false);

export function LockDialog() {
  const lock = api.useMutation("post", "/api/safety/lock", {
    onSuccess() {
      forgetDrafts();
      leave();
    },
  });
  if (!useStore(locking)) return null;
  return (
    <Confirm
      title={t("Lock Kith now?")}
      action={t("Lock now")}
      onConfirm={() => lock.mutate({})}
      onClose={() => locking.set(false)}
    >
      {t(
        "Every reply and command stops, every browser is signed out, and unsent drafts are cleared. To lift the lock, sign in again with your password or a link from the terminal.",
      )}
    </Confirm>
  );
}
