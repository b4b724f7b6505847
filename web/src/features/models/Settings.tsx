// The Models section of Settings.
import { Cpu, Server, Trash2 } from "lucide-react";
import { useState } from "react";
import { api, INLINE } from "@/app/api";
import { Button, IconButton } from "@/ui/Button";
import { Card, Row, Rows, Section, Tag } from "@/ui/Card";
import { Confirm } from "@/ui/Dialog";
import { duration, facts } from "@/ui/format";
import { Loaded, Problem, Wait } from "@/ui/States";
import { t } from "@/ui/text";
import css from "./Models.module.css";
import Offer from "./Offer";
import { NO_TOOLS } from "./Status";
import { type Model, placeOf, useModels } from "./useModels";

export default function ModelSettings() {
  return (
    <Loaded query={useModels()}>
      {({ models }) => (
        <>
          {models.length > 0 && (
            <Section title={t("Your models")}>
              <Rows>
                {models.map((model) => (
                  <ModelRow key={model.name} model={model} />
                ))}
              </Rows>
            </Section>
          )}
          <Section title={t("Add a model")}>
            <Card className={css.offer}>
              <Offer first={models.length === 0} />
            </Card>
          </Section>
        </>
      )}
    </Loaded>
  );
}

function ModelRow({ model }: { model: Model }) {
  const [removing, setRemoving] = useState(false);
  const pick = api.useMutation("post", "/api/models/{name}/use");
  const test = api.useMutation("post", "/api/models/{name}/test", INLINE);
  const remove = api.useMutation("delete", "/api/models/{name}");
  const which = { params: { path: { name: model.name } } };
  const { label, window } = model;

  const trial = !test.isIdle && (
    <div role="status">
      {test.isPending && <Wait text={t("Asking it to say something")} />}
      <Problem error={test.error?.message} />
      {test.data && (
        <p className="hint">
          {t("It works. The first word came in {{time}}: “{{reply}}”", {
            time: duration(test.data.first_word_seconds),
            reply: test.data.reply.trim(),
          })}
        </p>
      )}
    </div>
  );

  return (
    <Row
      icon={model.embedded ? Cpu : Server}
      title={
        <>
          {label}
          {model.active && <Tag>{t("In use")}</Tag>}
        </>
      }
      about={facts(
        placeOf(model),
        !model.embedded && model.model !== label && model.model,
        model.local && model.url,
        !!window && t("{{tokens}} tokens", { tokens: window.toLocaleString() }),
        model.has_key && t("Has a key"),
        model.tools === false && t("No tools"),
      )}
      below={trial || (model.active && model.tools === false && <p className="hint">{NO_TOOLS}</p>)}
    >
      {!model.active && <Button onClick={() => pick.mutate(which)}>{t("Use")}</Button>}
      <Button disabled={test.isPending} onClick={() => test.mutate(which)}>
        {t("Test")}
      </Button>
      <IconButton
        icon={Trash2}
        label={t("Remove {{label}}", { label })}
        onClick={() => setRemoving(true)}
      />
      {removing && (
        <Confirm
          title={t("Remove {{label}}?", { label })}
          action={t("Remove")}
          onConfirm={() => remove.mutate(which)}
          onClose={() => setRemoving(false)}
        >
          {model.has_key
            ? t("Its key is forgotten too. Your conversations stay.")
            : t("Your conversations stay, and you can add it again.")}
        </Confirm>
      )}
    </Row>
  );
}
