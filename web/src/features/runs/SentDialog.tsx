// What a model was given in one call: to read, or as JSON to copy.
import { useState } from "react";
import { api, type Schemas } from "@/app/api";
import { Thumbnail } from "@/features/files";
import { Button } from "@/ui/Button";
import { CopyButton } from "@/ui/CopyButton";
import { Dialog, DialogActions } from "@/ui/Dialog";
import { Exact } from "@/ui/Exact";
import { Choices } from "@/ui/Form";
import { Loaded } from "@/ui/States";
import { t } from "@/ui/text";
import { More } from "./Point";
import type { Call } from "./run";
import css from "./Sent.module.css";

type Prompt = Schemas["SentPrompt"];

const FIRST_SHOWN = 6; // speeches, counted from the end: the rest was in the call before too
const FORMS = [
  { value: false, label: t("Readable") },
  { value: true, label: t("JSON") },
];

interface Props {
  turn: number;
  call: Call;
  onClose(): void;
}

export function SentDialog({ turn, call, onClose }: Props) {
  const params = { path: { turn, call: call.id } };
  const query = api.useQuery("get", "/api/runs/{turn}/sent/{call}", { params }, { gcTime: 0 });
  return (
    <Dialog title={t("What was sent to {{model}}", { model: call.model })} wide onClose={onClose}>
      <Loaded query={query}>{(prompt) => <Sent prompt={prompt} />}</Loaded>
      <DialogActions leave={t("Close")} />
    </Dialog>
  );
}

function Sent({ prompt }: { prompt: Prompt }) {
  const [raw, setRaw] = useState(false);
  const json = JSON.stringify(prompt, null, 2);
  return (
    <>
      <div className={css.forms}>
        <Choices label={t("Show as")} choices={FORMS} value={raw} onChange={setRaw} />
        <CopyButton text={json} label={t("Copy as JSON")} />
      </div>
      {raw ? <pre className={css.raw}>{json}</pre> : <Readable prompt={prompt} />}
    </>
  );
}

function Readable({ prompt: { rules, tools, history } }: { prompt: Prompt }) {
  const [from, setFrom] = useState(Math.max(0, history.length - FIRST_SHOWN));
  return (
    <div className="stack">
      <Part label={t("Kith's rules")} text={rules} />
      {tools.length > 0 && (
        <More label={t("Tools on offer: {{tools}}", { tools: tools.length })}>
          <div className="stack">
            {tools.map(({ name, description }) => (
              <p key={name}>
                <code>{name}</code> {description}
              </p>
            ))}
          </div>
        </More>
      )}
      {from > 0 && (
        <Button onClick={() => setFrom(0)}>
          {t("Show earlier messages ({{earlier}})", { earlier: from.toLocaleString() })}
        </Button>
      )}
      {history.slice(from).map((speech, index) => (
        <Speech key={from + index} speech={speech} />
      ))}
    </div>
  );
}

function Speech({
  speech: { role, text, calls, pictures },
}: {
  speech: Prompt["history"][number];
}) {
  return (
    <>
      {text && <Part label={role === "user" ? t("You") : t("Model")} text={text} side={role} />}
      {calls.map((call) => (
        <div key={call.id} className="stack">
          <Part label={t("Model's call")} text={`${call.name} ${call.arguments}`} side="tool" />
          <Part label={t("Result")} text={call.result} side="tool" />
        </div>
      ))}
      {pictures.map(({ step }) => (
        <Thumbnail key={step} step={step} name={t("A picture that was sent")} />
      ))}
    </>
  );
}

function Part({ label, text, side }: { label: string; text: string; side?: string }) {
  return (
    <div className={css.part} data-side={side}>
      <h3>{label}</h3>
      <p>
        <Exact text={text} lines />
      </p>
    </div>
  );
}
