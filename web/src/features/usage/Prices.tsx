// Each model's price, and setting one's own.
import { useState } from "react";
import { api, INLINE, type Schemas } from "@/app/api";
import { Button } from "@/ui/Button";
import { Row, Rows, Section, Tag } from "@/ui/Card";
import { Dialog, DialogActions } from "@/ui/Dialog";
import { Field, Form } from "@/ui/Form";
import { Problem } from "@/ui/States";
import { dollars } from "@/ui/spent";
import { toast } from "@/ui/Toasts";
import { t } from "@/ui/text";

type Priced = Schemas["PriceRow"];
type Rate = keyof NonNullable<Priced["price"]>;

const TAGS: Partial<Record<Priced["source"], string>> = {
  own: t("Your price"),
  list: t("List price"),
};
const RATES: { rate: Rate; label: string; required: boolean }[] = [
  { rate: "input", label: t("Sent to the model"), required: true },
  { rate: "output", label: t("Written by the model"), required: true },
  { rate: "cached", label: t("Read from its cache"), required: false },
  { rate: "stored", label: t("Stored in its cache"), required: false },
];

export function Prices() {
  const { data } = api.useQuery("get", "/api/usage/prices", {}, { staleTime: 0 });
  if (!data?.models.length) return null;

  const month = new Date(data.as_of).toLocaleDateString(undefined, {
    month: "long",
    year: "numeric",
    timeZone: "UTC",
  });
  const about = t(
    "In US dollars for a million tokens. List prices are from {{month}}, so your bill may differ.",
    { month },
  );
  return (
    <Section title={t("Prices")} about={about}>
      <Rows>
        {data.models.map((model) => (
          <PriceRow key={model.name} model={model} />
        ))}
      </Rows>
    </Section>
  );
}

function inWords({ source, price }: Priced): string {
  if (!price) return t("No price is known, so only its tokens are counted");
  if (source === "local") return t("Free on this computer");
  const rates = { input: dollars(price.input), output: dollars(price.output) };
  return t("{{input}} sent · {{output}} written", rates);
}

function PriceRow({ model }: { model: Priced }) {
  const [editing, setEditing] = useState(false);
  const save = api.useMutation("put", "/api/usage/prices/{name}", INLINE);
  const undo = api.useMutation("put", "/api/usage/prices/{name}");
  const { name, source } = model;
  const tag = TAGS[source];

  function change(price: Schemas["NewPrice"]["price"]) {
    const params = { path: { name } };
    const before = { params, body: { price: source === "own" ? model.price : null } };
    function onSuccess() {
      setEditing(false);
      toast({ text: t("The price is changed, from now on."), undo: () => undo.mutate(before) });
    }
    save.mutate({ params, body: { price } }, { onSuccess });
  }

  return (
    <Row
      title={
        <>
          {name}
          {tag && <Tag>{tag}</Tag>}
        </>
      }
      about={inWords(model)}
    >
      {!model.embedded && (
        <Button onClick={() => setEditing(true)}>{tag ? t("Change") : t("Set a price")}</Button>
      )}
      {editing && (
        <Dialog title={t("The price of {{name}}", { name })} onClose={() => setEditing(false)}>
          <PriceForm model={model} error={save.error?.message} onChange={change} />
        </Dialog>
      )}
    </Row>
  );
}

interface FormProps {
  model: Priced;
  error?: string;
  onChange(price: Schemas["NewPrice"]["price"]): void;
}

function PriceForm({ model: { price, source }, error, onChange }: FormProps) {
  const [typed, setTyped] = useState<Partial<Record<Rate, string>>>({});
  const before = source === "local" ? null : price;
  const text = (rate: Rate) => typed[rate] ?? String(before?.[rate] ?? "");
  const amount = (rate: Rate) => (text(rate) ? Number(text(rate)) : null);

  function submit() {
    const [input, output] = [Number(text("input")), Number(text("output"))];
    onChange({ input, output, cached: amount("cached"), stored: amount("stored") });
  }

  return (
    <Form onSubmit={submit}>
      <p className="hint">{t("In US dollars for a million tokens.")}</p>
      {RATES.map(({ rate, label, required }) => (
        <Field
          key={rate}
          label={label}
          type="number"
          min={0}
          step="any"
          required={required}
          placeholder={required ? undefined : t("The same as sent")}
          value={text(rate)}
          onChange={(value) => setTyped({ ...typed, [rate]: value })}
        />
      ))}
      <Problem error={error} />
      <DialogActions>
        {source === "own" && <Button onClick={() => onChange(null)}>{t("Remove my price")}</Button>}
        <Button look="primary" type="submit">
          {t("Save")}
        </Button>
      </DialogActions>
    </Form>
  );
}
