// Runs a reply again from one of its model calls, with something changed or with nothing.
import { useId, useState } from "react";
import { useLocation } from "wouter";
import { api, INLINE } from "@/app/api";
import { placeOf, useModels } from "@/features/models";
import { Button } from "@/ui/Button";
import { Dialog, DialogActions } from "@/ui/Dialog";
import { Field, Form } from "@/ui/Form";
import { facts } from "@/ui/format";
import { Problem } from "@/ui/States";
import { t } from "@/ui/text";
import { More } from "./Point";
import css from "./Run.module.css";
import type { Call, Run } from "./run";

interface Props {
  run: Run;
  call: Call;
  onClose(): void;
}

export function BranchDialog({ run: { conversation, message, entries }, call, onClose }: Props) {
  const id = useId();
  const [, navigate] = useLocation();
  const [text, setText] = useState(message.text);
  const [typed, setTyped] = useState<Record<number, string>>({});
  const [picked, setPicked] = useState(call.model);
  const known = useModels().data?.models;
  const models = known?.filter(({ local }) => local || !conversation.private) ?? [];
  const model = models.find(({ name }) => name === picked) ?? models[0]; // it may be gone by now

  const earlier = entries.filter((entry) => entry.kind === "step").filter((s) => s.id < call.id);
  const results = Object.fromEntries(
    earlier.flatMap(({ id, output }) =>
      (typed[id] ?? output) === output ? [] : [[id, typed[id] ?? ""]],
    ),
  );
  const unchanged =
    text === message.text && model?.name === call.model && Object.keys(results).length === 0;

  const branch = api.useMutation("post", "/api/chat/turns/{turn}/versions", {
    ...INLINE,
    onSuccess({ turn }) {
      onClose();
      navigate(`/runs/${message.id}/${turn}`);
    },
  });

  function begin() {
    const body = { before: call.id, text, results, model: model?.name };
    branch.mutate({ params: { path: { turn: message.id } }, body });
  }

  return (
    <Dialog title={t("Branch from here")} wide onClose={onClose}>
      <p className="hint">
        {t(
          "The model is asked again from this point. Earlier steps are taken over and do not run again, and nothing that later steps did is undone.",
        )}
      </p>
      <Form onSubmit={begin}>
        <div className={css.field}>
          <label htmlFor={id}>{t("Your message")}</label>
          <textarea
            id={id}
            className="input"
            dir="auto"
            rows={3}
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
        </div>
        {earlier.length > 0 && (
          <fieldset className={css.field}>
            <legend>{t("Results of earlier steps")}</legend>
            {earlier.map((step) => (
              <More
                key={step.id}
                label={facts(step.title, step.id in results && t("changed"))}
                open={step === earlier.at(-1)}
              >
                <textarea
                  className={`input ${css.result}`}
                  aria-label={t("Result of “{{step}}”", { step: step.title })}
                  rows={4}
                  spellCheck={false}
                  value={typed[step.id] ?? step.output}
                  onChange={(event) => setTyped({ ...typed, [step.id]: event.target.value })}
                />
              </More>
            ))}
          </fieldset>
        )}
        {model && (
          <Field
            label={t("Model")}
            hint={placeOf(model)}
            options={models.map(({ name }) => name)}
            value={model.name}
            onChange={setPicked}
          />
        )}
        <p className="hint">
          {t(
            "The conversation then shows the new version. This one keeps the messages that followed it, and you can go back to it.",
          )}
        </p>
        <Problem error={branch.error?.message} />
        <DialogActions>
          <Button look="primary" type="submit" disabled={!known || branch.isPending}>
            {unchanged ? t("Replay unchanged") : t("Run the branch")}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
