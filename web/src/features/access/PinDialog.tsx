// Asks for the PIN, on behalf of whichever request needs it.
import { useMutation } from "@tanstack/react-query";
import { type ComponentProps, useState } from "react";
import { INLINE, type PinQuestion, pinQuestions } from "@/app/api";
import { Button } from "@/ui/Button";
import { Dialog, DialogActions } from "@/ui/Dialog";
import { Field, Form, UNSAVED } from "@/ui/Form";
import { Problem } from "@/ui/States";
import { useStore } from "@/ui/store";
import { t } from "@/ui/text";

export function PinDialog() {
  const [question] = useStore(pinQuestions);
  return question && <Asking key={question.id} question={question} />;
}

function Asking({ question }: { question: PinQuestion }) {
  const [pin, setPin] = useState("");
  const send = useMutation({
    ...INLINE,
    gcTime: 0,
    mutationKey: ["get", "/api/access"],
    mutationFn: question.answer,
    onError: () => setPin(""),
  });

  return (
    // Once it is on its way, a request can no longer be called off.
    <Dialog title={t("Enter your PIN")} onClose={() => send.isPending || question.cancel()}>
      <Form onSubmit={() => send.mutate(pin)}>
        <PinField
          label={t("PIN")}
          hint={t("Kith asks for it before anything that lowers your safety or can't be undone.")}
          value={pin}
          onChange={setPin}
        />
        <Problem error={send.error?.message} />
        <DialogActions>
          <Button look="primary" type="submit" disabled={send.isPending}>
            {t("Continue")}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

export function PinField({ onChange, ...rest }: ComponentProps<typeof Field>) {
  return (
    <Field
      {...UNSAVED}
      inputMode="numeric"
      required
      onChange={(typed) => onChange(typed.replace(/\D/g, ""))}
      {...rest}
    />
  );
}
