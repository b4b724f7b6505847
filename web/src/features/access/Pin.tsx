// Setting, changing and removing the PIN.
import { Grip } from "lucide-react";
import { useState } from "react";
import { api, INLINE } from "@/app/api";
import { Button } from "@/ui/Button";
import { Row } from "@/ui/Card";
import { Dialog, DialogActions } from "@/ui/Dialog";
import { Form } from "@/ui/Form";
import { Problem } from "@/ui/States";
import { toast } from "@/ui/Toasts";
import { t } from "@/ui/text";
import { PinField } from "./PinDialog";

export function PinRow() {
  const { data } = api.useQuery("get", "/api/access");
  const [editing, setEditing] = useState(false);
  const remove = api.useMutation("delete", "/api/access/pin", {
    onSuccess: () => toast({ text: t("PIN removed") }),
  });
  if (!data) return null;

  const action = data.has_pin ? t("Change PIN") : t("Set a PIN");
  return (
    <Row
      icon={Grip}
      title={data.has_pin ? t("PIN") : t("No PIN yet")}
      about={t("Asked for before anything that lowers your safety or can't be undone.")}
    >
      <Button onClick={() => setEditing(true)}>{action}</Button>
      {data.has_pin && (
        <Button look="quiet" onClick={() => remove.mutate({})}>
          {t("Remove PIN")}
        </Button>
      )}
      {editing && (
        <Dialog title={action} onClose={() => setEditing(false)}>
          <PinForm onDone={() => setEditing(false)} />
        </Dialog>
      )}
    </Row>
  );
}

function PinForm({ onDone }: { onDone(): void }) {
  const [pin, setPin] = useState("");
  const [again, setAgain] = useState("");
  const [differ, setDiffer] = useState(false);
  const save = api.useMutation("put", "/api/access/pin", {
    ...INLINE,
    gcTime: 0,
    onSuccess() {
      toast({ text: t("PIN saved") });
      onDone();
    },
  });

  function submit() {
    setDiffer(pin !== again);
    if (pin === again) save.mutate({ body: { pin } });
  }

  return (
    <Form onSubmit={submit}>
      <PinField
        label={t("New PIN")}
        hint={t("4 to 12 digits. If you forget it, run kith pin set in a terminal.")}
        value={pin}
        onChange={setPin}
      />
      <PinField label={t("New PIN again")} value={again} onChange={setAgain} />
      <Problem error={differ ? t("The two differ. Type them again.") : save.error?.message} />
      <DialogActions>
        <Button look="primary" type="submit" disabled={save.isPending}>
          {t("Save PIN")}
        </Button>
      </DialogActions>
    </Form>
  );
}
