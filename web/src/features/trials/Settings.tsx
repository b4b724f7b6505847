// The Test and compare section of Settings.
import { Link } from "wouter";
import { api } from "@/app/api";
import { useModels } from "@/features/models";
import { Rows, Section } from "@/ui/Card";
import { Empty, Loaded } from "@/ui/States";
import { t } from "@/ui/text";
import { Answers } from "./Answers";
import { CompareForm } from "./CompareForm";
import { TestRow } from "./TestRow";

export default function TrialSettings() {
  const models = useModels();
  const trials = api.useQuery("get", "/api/trials");
  const all = models.data?.models;

  if (!all) return <Loaded query={models}>{() => null}</Loaded>;
  if (all.length === 0)
    return (
      <Empty title={t("No model to test")} about={t("Add one, then see here how well it does.")}>
        <Link href="/settings/models" className="button primary">
          {t("Add a model")}
        </Link>
      </Empty>
    );

  return (
    <Loaded query={trials}>
      {({ scores, comparison, samples }) => {
        const busy = [...scores, comparison].some((trial) => trial?.state === "running");
        return (
          <>
            <Section
              title={t("Test a model")}
              about={t(
                "Kith sends it everyday requests and checks that it reaches for the right tool. No tool is run, and nothing of yours is sent.",
              )}
            >
              <Rows>
                {all.map((model) => (
                  <TestRow
                    key={model.name}
                    model={model}
                    score={scores.find((score) => score.model === model.name)}
                    busy={busy}
                  />
                ))}
              </Rows>
            </Section>
            <Section
              title={t("Compare blind")}
              about={t(
                "Two or three models get the same task. You see who wrote what only after you pick.",
              )}
            >
              <CompareForm
                models={all}
                samples={samples}
                busy={busy}
                answered={comparison?.state === "done"}
              />
              {comparison && <Answers key={comparison.id} comparison={comparison} models={all} />}
            </Section>
          </>
        );
      }}
    </Loaded>
  );
}
