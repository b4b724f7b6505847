// Makes an API key, and shows it the one time that it can be seen.
import { useState } from "react";
import { api, INLINE } from "@/app/api";
import { Button } from "@/ui/Button";
import { Dialog, DialogActions } from "@/ui/Dialog";
import { Checkbox, Choices, Field, Form } from "@/ui/Form";
import { CodeBlock } from "@/ui/markdown/CodeBlock";
import { Problem } from "@/ui/States";
import { t } from "@/ui/text";

const KINDS = [
  { value: false, label: t("An app") },
  { value: true, label: t("Speaks as you") },
];

function example(token: string): string {
  return [
    `curl ${location.origin}/v1/chat/completions`,
    `-H "Authorization: Bearer ${token}"`,
    `-H "Content-Type: application/json"`,
    `-d '{"model": "kith", "messages": [{"role": "user", "content": "Hello"}]}'`,
  ].join(" \\\n  ");
}

export function NewKey({ onClose }: { onClose(): void }) {
  const [name, setName] = useState("");
  const [owner, setOwner] = useState(false);
  const [ticked, setTicked] = useState<string[]>([]);
  const tools = api.useQuery("get", "/api/tools").data ?? [];
  const create = api.useMutation("post", "/api/access/tokens", { ...INLINE, gcTime: 0 });

  if (create.data) {
    return (
      <Dialog key="made" title={t("Your key for {{name}}", { name })} onClose={onClose}>
        <p className="hint">{t("Copy it now. Kith can't show it again.")}</p>
        <CodeBlock name={t("Key")} code={create.data.token} />
        <CodeBlock name={t("Try it")} code={example(create.data.token)} />
        <DialogActions leave={t("Done")} />
      </Dialog>
    );
  }

  const body = { name: name.trim(), owner, tools: owner ? [] : ticked };
  return (
    <Dialog title={t("New API key")} onClose={onClose}>
      <Form onSubmit={() => create.mutate({ body })}>
        <Field label={t("Name")} required value={name} onChange={setName} />
        <div className="cluster">
          <Choices label={t("Kind of key")} choices={KINDS} value={owner} onChange={setOwner} />
        </div>
        {owner ? (
          <p className="hint">
            {t("It can do all that you can, and read all your conversations. Keep it to yourself.")}
          </p>
        ) : (
          <fieldset>
            <legend className="hint">
              {t("It can use only the tools ticked here, and every change asks you first.")}
            </legend>
            {tools.map((tool) => (
              <Checkbox
                key={tool.name}
                label={t(tool.label)}
                checked={ticked.includes(tool.name)}
                onChange={(on) =>
                  setTicked(on ? [...ticked, tool.name] : ticked.filter((one) => one !== tool.name))
                }
              />
            ))}
          </fieldset>
        )}
        <Problem error={create.error?.message} />
        <DialogActions>
          <Button look="primary" type="submit" disabled={create.isPending}>
            {t("Make key")}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
