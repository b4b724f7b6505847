// The Health section of Settings.
import { Check, TriangleAlert } from "lucide-react";
import { api } from "@/app/api";
import { Button } from "@/ui/Button";
import { Row, Rows, Section, Tag } from "@/ui/Card";
import { Loaded, Spinner } from "@/ui/States";
import { t } from "@/ui/text";

export default function HealthSettings() {
  const query = api.useQuery("get", "/api/health", undefined, { staleTime: 0 });
  return (
    <Loaded query={query}>
      {(checks) => (
        <Section title={checks.every(({ ok }) => ok) ? t("All is well") : t("Needs a look")}>
          <Rows>
            {checks
              .toSorted((a, b) => Number(a.ok) - Number(b.ok))
              .map(({ check, ok, detail, fix }) => (
                <Row
                  key={check}
                  icon={ok ? Check : TriangleAlert}
                  tone={ok ? "good" : "bad"}
                  title={
                    <>
                      {t(check)}
                      {!ok && <Tag>{t("Problem")}</Tag>}
                    </>
                  }
                  about={ok ? detail : [detail, fix].filter(Boolean).join(" ")}
                />
              ))}
          </Rows>
          <div>
            <Button onClick={() => query.refetch()}>
              {query.isFetching && <Spinner />}
              {t("Check again")}
            </Button>
          </div>
        </Section>
      )}
    </Loaded>
  );
}
