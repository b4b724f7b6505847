// Agreeing that another computer gets the person's words or memory, and taking that back.
import { Globe } from "lucide-react";
import { useState } from "react";
import { api, type Schemas } from "@/app/api";
import { Button } from "@/ui/Button";
import { Row, Rows, Section, Tag } from "@/ui/Card";
import { Dialog, DialogActions } from "@/ui/Dialog";
import { Checkbox, Form } from "@/ui/Form";
import { facts } from "@/ui/format";
import { Problem } from "@/ui/States";
import { t } from "@/ui/text";

export type Consent = Schemas["ConsentRow"];

interface StepProps {
  to: Consent[];
  error?: string;
  isPending: boolean;
  onAgree(memory: boolean): void;
  onClose(): void;
}

export function ConsentStep({ to, error, isPending, onAgree, onClose }: StepProps) {
  const [memory, setMemory] = useState(false);
  const who = to.map(({ label }) => label).join(t(" and "));
  const hosts = to.map(({ host }) => host).join(", ");
  return (
    <Dialog title={t("Send your words to {{who}}?", { who })} onClose={onClose}>
      <Form onSubmit={() => onAgree(memory)}>
        <p>
          {t(
            "Whenever one of its models answers, {{hosts}} gets that conversation: your messages, your instructions, and the files, pictures and pages that Kith reads for it. What it keeps is up to its own terms.",
            { hosts },
          )}
        </p>
        <p>{t("Private conversations are never sent. You can withdraw in Settings, Models.")}</p>
        <div>
          <Checkbox label={t("Also send my memory")} checked={memory} onChange={setMemory} />
          <p className="hint">{t("That is what Kith recalls from your other conversations.")}</p>
        </div>
        <Problem error={error} />
        <DialogActions leave={t("Not now")}>
          <Button look="primary" type="submit" disabled={isPending}>
            {t("I agree")}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

export function Consents({ consents }: { consents: Consent[] }) {
  if (consents.length === 0) return null;
  return (
    <Section title={t("Who gets your words")}>
      <Rows>
        {consents.map((consent) => (
          <ConsentRow key={consent.host} consent={consent} />
        ))}
      </Rows>
    </Section>
  );
}

const date = (iso: string) => new Date(iso).toLocaleDateString(undefined, { dateStyle: "medium" });

function ConsentRow({ consent }: { consent: Consent }) {
  const { host, label, models, talk, memory } = consent;
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  const give = api.useMutation("put", "/api/models/consents/{host}", { onSuccess: close });
  const withdraw = api.useMutation("delete", "/api/models/consents/{host}");
  const params = { path: { host } };
  const agree = (memory: boolean) => give.mutate({ params, body: { memory } });

  return (
    <Row
      icon={Globe}
      title={
        <>
          {label}
          {!talk && <Tag>{t("Consent pending")}</Tag>}
        </>
      }
      about={facts(
        talk ? t("Agreed on {{date}}", { date: date(talk) }) : t("It is sent nothing"),
        memory && t("Memory since {{date}}", { date: date(memory) }),
        models.join(", "),
      )}
    >
      {talk ? (
        <div className="cluster">
          <Checkbox label={t("Also my memory")} checked={!!memory} onChange={agree} />
          <Button onClick={() => withdraw.mutate({ params })}>{t("Withdraw")}</Button>
        </div>
      ) : (
        <Button look="primary" onClick={() => setAsking(true)}>
          {t("Review and agree")}
        </Button>
      )}
      {asking && (
        <ConsentStep to={[consent]} isPending={give.isPending} onAgree={agree} onClose={close} />
      )}
    </Row>
  );
}
