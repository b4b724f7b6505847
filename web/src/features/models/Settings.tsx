// The Models section of Settings.
import { Cpu, Server, Trash2 } from "lucide-react";
import { useState } from "react";
import { api } from "@/app/api";
import { Button, IconButton } from "@/ui/Button";
import { Card, Row, Rows, Section, Tag } from "@/ui/Card";
import { Confirm } from "@/ui/Dialog";
import { facts } from "@/ui/format";
import { Loaded } from "@/ui/States";
import { t } from "@/ui/text";
import { Consents } from "./Consent";
import { Fallbacks } from "./Fallbacks";
import { JOBS, Jobs } from "./Jobs";
import css from "./Models.module.css";
import Offer from "./Offer";
import { useQuickTest } from "./QuickTest";
import { NO_TOOLS } from "./Status";
import { type Model, placeOf, useModels } from "./useModels";

export default function ModelSettings() {
  return (
    <Loaded query={useModels()}>
      {(view) => (
        <>
          {view.models.length > 0 && (
            <Section title={t("Your models")}>
              <Rows>
                {view.models.map((model) => (
                  <ModelRow key={model.name} model={model} />
                ))}
              </Rows>
            </Section>
          )}
          <Consents consents={view.consents} />
          {view.models.length > 0 && <Jobs {...view} />}
          {view.models.length > 1 && <Fallbacks {...view} />}
          <Section title={t("Add a model")}>
            <Card className={css.offer}>
              <Offer first={view.models.length === 0} />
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
  const test = useQuickTest(model);
  const remove = api.useMutation("delete", "/api/models/{name}");
  const which = { params: { path: { name: model.name } } };
  const { label, window } = model;

  const jobs = model.active ? [] : model.jobs.map((job) => JOBS[job].title);

  return (
    <Row
      icon={model.embedded ? Cpu : Server}
      title={
        <>
          {label}
          {model.active && <Tag>{t("In use")}</Tag>}
          {jobs.map((job) => (
            <Tag key={job}>{job}</Tag>
          ))}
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
      below={
        test.found || (model.active && model.tools === false && <p className="hint">{NO_TOOLS}</p>)
      }
    >
      {!model.active && <Button onClick={() => pick.mutate(which)}>{t("Use")}</Button>}
      {test.button}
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
          {jobs.length > 0 &&
            ` ${t("The talking model takes over: {{jobs}}.", { jobs: jobs.join(", ") })}`}
        </Confirm>
      )}
    </Row>
  );
}
