// Setting or changing the password, and the invitation to set the first one.
import { LockKeyhole } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, INLINE } from "@/app/api";
import { Button } from "@/ui/Button";
import { Row, Rows } from "@/ui/Card";
import { Dialog, DialogActions } from "@/ui/Dialog";
import { Field, Form } from "@/ui/Form";
import { remembered } from "@/ui/remembered";
import { Problem } from "@/ui/States";
import { useStore } from "@/ui/store";
import { toast } from "@/ui/Toasts";
import { t } from "@/ui/text";

export function PasswordInvitation() {
  const { data } = api.useQuery("get", "/api/access");
  const invitation = remembered("password-invitation");
  const declined = useStore(invitation);
  if (!data || data.has_password || declined) return null;
  return (
    <Rows>
      <PasswordRow>
        <Button look="quiet" onClick={() => invitation.set("declined")}>
          {t("Not now")}
        </Button>
      </PasswordRow>
    </Rows>
  );
}

export function PasswordRow({ children }: { children?: ReactNode }) {
  const { data } = api.useQuery("get", "/api/access");
  const [editing, setEditing] = useState(false);
  if (!data) return null;

  const action = data.has_password ? t("Change password") : t("Set a password");
  return (
    <Row
      icon={LockKeyhole}
      title={data.has_password ? t("Password") : t("No password yet")}
      about={
        data.has_password
          ? t("Changing it signs every other browser out.")
          : t("With one, you can sign in without a link from the terminal.")
      }
    >
      <Button onClick={() => setEditing(true)}>{action}</Button>
      {children}
      {editing && (
        <Dialog title={action} onClose={() => setEditing(false)}>
          <PasswordForm askCurrent={data.needs_current_password} onDone={() => setEditing(false)} />
        </Dialog>
      )}
    </Row>
  );
}

function PasswordForm({ askCurrent, onDone }: { askCurrent: boolean; onDone(): void }) {
  const [current, setCurrent] = useState("");
  const [password, setPassword] = useState("");
  const [shown, setShown] = useState(false);
  const save = api.useMutation("put", "/api/access/password", {
    ...INLINE,
    onSuccess() {
      toast({ text: t("Password saved") });
      onDone();
    },
  });

  return (
    <Form onSubmit={() => save.mutate({ body: { password, current: current || undefined } })}>
      {/* Password managers file a password under a user name. */}
      <input value="kith" autoComplete="username" readOnly hidden />
      {askCurrent && (
        <Field
          label={t("Current password")}
          type="password"
          autoComplete="current-password"
          required
          value={current}
          onChange={setCurrent}
        />
      )}
      <Field
        label={t("New password")}
        hint={t("At least 8 characters. If you forget it, run kith in a terminal for a link.")}
        type={shown ? "text" : "password"}
        autoComplete="new-password"
        required
        value={password}
        onChange={setPassword}
      />
      <Problem error={save.error?.message} />
      <DialogActions>
        <Button look="quiet" onClick={() => setShown(!shown)}>
          {shown ? t("Hide it") : t("Show it")}
        </Button>
        <Button look="primary" type="submit" disabled={save.isPending}>
          {t("Save password")}
        </Button>
      </DialogActions>
    </Form>
  );
}
