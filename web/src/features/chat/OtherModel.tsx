// Picks the model for one new answer, showing where each would send the words.
import { Cpu, Globe } from "lucide-react";
import { use } from "react";
import { Link } from "wouter";
import { LocalOnly, placeOf, useModels } from "@/features/models";
import { Button } from "@/ui/Button";
import { Row, Rows } from "@/ui/Card";
import { Dialog, DialogActions } from "@/ui/Dialog";
import { facts } from "@/ui/format";
import { t } from "@/ui/text";

interface Props {
  answered: string | null | undefined;
  onChoose(model: string): void;
  onClose(): void;
}

export default function OtherModel({ answered, onChoose, onClose }: Props) {
  const localOnly = use(LocalOnly);
  const models = useModels().data?.models.filter(({ local }) => local || !localOnly) ?? [];
  return (
    <Dialog title={t("Regenerate with another model")} onClose={onClose}>
      <p className="hint">
        {t("It reads this conversation and answers this once. The present answer is kept.")}
      </p>
      {models.length > 0 && (
        <Rows>
          {models.map((model) => (
            <Row
              key={model.name}
              icon={model.local ? Cpu : Globe}
              title={model.label}
              about={facts(placeOf(model), model.name === answered && t("wrote this answer"))}
            >
              <Button
                aria-label={t("Ask {{model}}", { model: model.label })}
                onClick={() => {
                  onChoose(model.name);
                  onClose();
                }}
              >
                {t("Ask")}
              </Button>
            </Row>
          ))}
        </Rows>
      )}
      <DialogActions>
        <Link href="/settings/models" className="button">
          {t("Add a model")}
        </Link>
      </DialogActions>
    </Dialog>
  );
}
