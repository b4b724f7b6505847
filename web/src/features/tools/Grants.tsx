// What the person has allowed for always.
import { api, type Schemas } from "@/app/api";
import { GrantSources } from "@/features/steps";
import { Button } from "@/ui/Button";
import { Row, Rows, Section } from "@/ui/Card";
import { Exact } from "@/ui/Exact";
import { when } from "@/ui/format";
import { Loaded } from "@/ui/States";
import { toast } from "@/ui/Toasts";
import { t } from "@/ui/text";

export function Grants() {
  return (
    <Section title={t("Always allowed")}>
      <Loaded query={api.useQuery("get", "/api/safety/rules")}>
        {(grants) => (
          <Rows>
            {grants.length === 0 && (
              <Row
                title={t("Nothing yet")}
                about={t("When you answer “Always allow”, it is listed here.")}
              />
            )}
            {grants.map((grant) => (
              <GrantRow key={grant.id} grant={grant} />
            ))}
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}

function GrantRow({ grant }: { grant: Schemas["SavedGrant"] }) {
  const remove = api.useMutation("delete", "/api/safety/rules/{rule}", {
    onSuccess: () => toast({ text: t("Removed. Kith will ask again.") }),
  });
  return (
    <Row
      title={<Exact text={grant.words} lines />}
      about={
        <>
          <GrantSources grant={grant} />
          {t("Since {{time}}", { time: when(grant.created) })}
        </>
      }
    >
      <Button
        disabled={remove.isPending}
        onClick={() => remove.mutate({ params: { path: { rule: grant.id } } })}
      >
        {t("Remove")}
      </Button>
    </Row>
  );
}
