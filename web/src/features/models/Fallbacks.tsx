// The ordered list of models that take over when one fails.
import { ArrowUp, X } from "lucide-react";
import { api, type Schemas } from "@/app/api";
import { IconButton } from "@/ui/Button";
import { Row, Rows, Section } from "@/ui/Card";
import { Switch } from "@/ui/Form";
import { facts } from "@/ui/format";
import { t } from "@/ui/text";
import css from "./Models.module.css";
import { named, placeOf } from "./useModels";

const MAY_LEAVE = t("Fallbacks may leave this computer");

export function Fallbacks({ fallbacks, may_leave, models, jobs }: Schemas["ModelsView"]) {
  const { mutate, isPending } = api.useMutation("put", "/api/models/fallbacks");
  // A change made to a list that is about to be replaced would undo the one before it.
  const save = (names: string[]) => isPending || mutate({ body: { models: names } });
  const without = (name: string) => fallbacks.filter((other) => other !== name);
  const unlisted = models.filter(({ name }) => !fallbacks.includes(name));
  const [talking] = jobs;

  return (
    <Section
      title={t("If a model fails")}
      about={t("Only these take over, in this order, and the conversation says so.")}
    >
      <Rows>
        {named(models, fallbacks).map(({ name, label, ...model }, index) => (
          <Row
            key={name}
            title={`${index + 1}. ${label}`}
            about={facts(
              placeOf(model),
              !!talking?.line_up.length &&
                !talking.line_up.includes(name) &&
                t("Skipped when talking, as it follows a local model"),
            )}
          >
            {index > 0 && (
              <IconButton
                icon={ArrowUp}
                label={t("Try {{label}} earlier", { label })}
                onClick={() => save(without(name).toSpliced(index - 1, 0, name))}
              />
            )}
            <IconButton
              icon={X}
              label={t("Take {{label}} off the list", { label })}
              onClick={() => save(without(name))}
            />
          </Row>
        ))}
        {unlisted.length > 0 && (
          <Row
            title={t("Add a fallback")}
            about={fallbacks.length === 0 && t("With none, Kith tells you and keeps your message.")}
          >
            <select
              className={`input ${css.choice}`}
              aria-label={t("Add a fallback")}
              value=""
              disabled={isPending}
              onChange={(event) => save([...fallbacks, event.target.value])}
            >
              <option value="">{t("Choose a model")}</option>
              {unlisted.map(({ name, label }) => (
                <option key={name} value={name}>
                  {label}
                </option>
              ))}
            </select>
          </Row>
        )}
        {(may_leave || models.some((model) => !model.local)) && (
          <Row
            title={MAY_LEAVE}
            about={t("When a local model fails, your words may go elsewhere. Never in private.")}
          >
            <Switch
              aria-label={MAY_LEAVE}
              checked={may_leave}
              disabled={isPending}
              onCheckedChange={(on) => mutate({ body: { models: fallbacks, may_leave: on } })}
            />
          </Row>
        )}
      </Rows>
    </Section>
  );
}
