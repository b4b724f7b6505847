// The dialog behind the header's badge, for changing the model that answers.
import { Cpu, Globe } from "lucide-react";
import { use } from "react";
import { Link } from "wouter";
import { api } from "@/app/api";
import { Button } from "@/ui/Button";
import { Row, Tag } from "@/ui/Card";
import { Dialog, DialogActions } from "@/ui/Dialog";
import { t } from "@/ui/text";
import { LocalOnly, placeOf, useModels } from "./useModels";

export default function Switcher({ onClose }: { onClose(): void }) {
  const { data, active, job } = useModels();
  const localOnly = use(LocalOnly);
  const pick = api.useMutation("post", "/api/models/{name}/use", { onSuccess: onClose });
  const usable = data?.models.filter((model) => model.local || !localOnly) ?? [];
  return (
    <Dialog title={t("Switch model")} onClose={onClose}>
      <p className="hint">
        {job === "coding"
          ? t("This is the model for coding, in every coding project.")
          : t("This is the model for talking, in all your conversations.")}
      </p>
      <ul>
        {usable.map(({ name, label, ...model }) => (
          <Row key={name} icon={model.local ? Cpu : Globe} title={label} about={placeOf(model)}>
            {name === active?.name ? (
              <Tag>{t("In use")}</Tag>
            ) : (
              <Button
                aria-label={t("Use {{label}}", { label })}
                onClick={() => pick.mutate({ params: { path: { name } }, body: { job } })}
              >
                {t("Use")}
              </Button>
            )}
          </Row>
        ))}
      </ul>
      <DialogActions leave={t("Close")}>
        <Link className="button" href="/settings/models">
          {t("All model settings")}
        </Link>
      </DialogActions>
    </Dialog>
  );
}
