// The dialogs that add a model by a server's address, by a file or repository, or through Ollama.
import { useState } from "react";
import { api, INLINE, type Schemas } from "@/app/api";
import { Button } from "@/ui/Button";
import { Dialog, DialogActions } from "@/ui/Dialog";
import { Field, Form } from "@/ui/Form";
import { Problem, Wait } from "@/ui/States";
import { t } from "@/ui/text";
import { type Consent, ConsentStep } from "./Consent";
import { useModels } from "./useModels";

/** A name that the server accepts and no other model has. */
function nameFor(model: string, taken: string[]): string {
  const last = model.split("/").at(-1) ?? "";
  const base =
    last
      .replace(/[^\w.-]+/g, "-")
      .replace(/^[_.-]+/, "")
      .slice(0, 40) || "model";
  let name = base;
  for (let count = 2; taken.includes(name); count++) name = `${base}-${count}`;
  return name;
}

type NewModel = Omit<Schemas["NewModel"], "name">;

/** Adding is the consent, so a host that has none yet is put to the person first, as `step`. */
export function useAddModel(onSuccess?: () => void) {
  const taken = useModels().data?.models.map((model) => model.name) ?? [];
  const [asking, setAsking] = useState<{ server: NewModel; to: Consent[] }>();
  const close = () => setAsking(undefined);
  const recipients = api.useMutation("post", "/api/models/recipients", INLINE);
  const adding = api.useMutation("post", "/api/models", {
    ...INLINE,
    onSuccess() {
      close();
      onSuccess?.();
    },
  });
  const isPending = recipients.isPending || adding.isPending;
  const error = recipients.error ?? adding.error;

  function send(server: NewModel) {
    adding.mutate({ body: { ...server, name: nameFor(server.model, taken) } });
  }

  function add(server: NewModel) {
    function askOrSend(all: Consent[]) {
      const to = all.filter(({ talk }) => !talk);
      if (to.length > 0) setAsking({ server, to });
      else send(server);
    }
    recipients.mutate({ body: { url: server.url, model: server.model } }, { onSuccess: askOrSend });
  }

  const step = asking && (
    <ConsentStep
      to={asking.to}
      error={error?.message}
      isPending={isPending}
      onAgree={(memory) => send({ ...asking.server, memory })}
      onClose={close}
    />
  );
  return { add, step, isPending, error };
}

type Api = Schemas["ProviderRow"]["api"];

const UNCHOSEN = t("Choose one");
const OTHER = t("Another server");
const FORMATS: Record<Api, string> = {
  openai: t("OpenAI chat"),
  responses: t("OpenAI Responses"),
  anthropic: t("Anthropic"),
  ollama: t("Ollama"),
};

export function AddServer({ onClose }: { onClose(): void }) {
  const providers = api.useQuery("get", "/api/models/providers").data ?? [];
  const [provider, setProvider] = useState<Schemas["ProviderRow"]>();
  const [format, setFormat] = useState<Api>("openai");
  const [url, setUrl] = useState("");
  const [key, setKey] = useState("");
  const [model, setModel] = useState("");
  const [tokens, setTokens] = useState("");
  const adding = useAddModel(onClose);
  const discover = api.useMutation("post", "/api/models/discover", {
    ...INLINE,
    onSuccess: (ids) => setModel(ids.length === 1 ? (ids[0] ?? "") : ""),
  });
  const server = { url: url.trim(), key: key.trim() || undefined, api: format };
  // A server that lists no models may still serve one that the person can name.
  const asked = discover.isSuccess || discover.isError;
  const listed = discover.data?.length ? discover.data : undefined;

  const restart = (set: (value: string) => void) => (value: string) => {
    set(value);
    setModel("");
    discover.reset();
  };

  function choose(label: string) {
    const chosen = providers.find((row) => row.label === label);
    setProvider(chosen);
    setFormat(chosen?.api ?? "openai");
    setUrl(chosen?.url ?? "");
    setKey(""); // one provider's key must not be sent to the next
  }

  function chooseFormat(label: string) {
    setFormat((Object.keys(FORMATS) as Api[]).find((name) => FORMATS[name] === label) ?? "openai");
  }

  function submit() {
    if (!model.trim()) return discover.mutate({ body: server });
    const window = Number(tokens) || undefined;
    adding.add({ ...server, model: model.trim(), window });
  }

  if (adding.step) return adding.step;
  const needsChoice = !!listed && !model;
  return (
    <Dialog title={t("Use a model server")} onClose={onClose}>
      <Form onSubmit={submit}>
        <Field
          label={t("Provider")}
          hint={
            provider?.is_cloud
              ? t(
                  "{{provider}} gets all that you say to this model, and all that Kith reads for it.",
                  { provider: provider.label },
                )
              : undefined
          }
          options={[OTHER, ...providers.map(({ label }) => label)]}
          value={provider?.label ?? OTHER}
          onChange={restart(choose)}
        />
        <Field
          label={t("Address")}
          hint={provider ? undefined : t("Such as http://localhost:8080/v1")}
          inputMode="url"
          required
          value={url}
          onChange={restart(setUrl)}
        />
        {!provider && (
          <Field
            label={t("Format")}
            options={Object.values(FORMATS)}
            value={FORMATS[format]}
            onChange={restart(chooseFormat)}
          />
        )}
        <Field
          label={t("Key")}
          hint={
            provider?.is_cloud
              ? t("From your account with {{provider}}. Kith never shows it again.", {
                  provider: provider.label,
                })
              : t("Only if the server asks for one. Kith never shows it again.")
          }
          type="password"
          autoComplete="new-password"
          value={key}
          onChange={restart(setKey)}
        />
        {discover.isPending && <Wait text={t("Asking the server for its models")} />}
        <Problem error={adding.error?.message ?? discover.error?.message} />
        {asked && (
          <>
            <Field
              label={t("Model")}
              hint={listed ? undefined : t("No list came back. If you know its name, type it.")}
              options={listed && (model ? listed : [UNCHOSEN, ...listed])}
              value={needsChoice ? UNCHOSEN : model}
              onChange={setModel}
            />
            <Field
              label={t("Context size")}
              hint={t("In tokens. Leave it empty unless the server does not report it.")}
              type="number"
              min={1}
              value={tokens}
              onChange={setTokens}
            />
          </>
        )}
        <DialogActions>
          <Button
            look="primary"
            type="submit"
            disabled={needsChoice || discover.isPending || adding.isPending}
          >
            {listed || model.trim() ? t("Add model") : t("Find models")}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

const SOURCES = {
  file: {
    title: t("Run another model on this computer"),
    label: t("Repository or file"),
    hint: t("owner/repo or owner/repo/file.gguf on Hugging Face, or a .gguf file's path."),
    prefix: "",
  },
  ollama: {
    title: t("Download a model with Ollama"),
    label: t("Model name"),
    hint: t("As Ollama's library names it, such as qwen3:4b."),
    prefix: "ollama:",
  },
};

export function FetchModel({ from, onClose }: { from: keyof typeof SOURCES; onClose(): void }) {
  const { title, label, hint, prefix } = SOURCES[from];
  const [choice, setChoice] = useState("");
  const fetching = api.useMutation("post", "/api/models/fetch", { ...INLINE, onSuccess: onClose });
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={() => fetching.mutate({ body: { choice: prefix + choice.trim() } })}>
        <Field label={label} hint={hint} required value={choice} onChange={setChoice} />
        <Problem error={fetching.error?.message} />
        <DialogActions>
          <Button look="primary" type="submit" disabled={fetching.isPending}>
            {t("Get model")}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
