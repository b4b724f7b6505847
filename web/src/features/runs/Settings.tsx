// How long what was sent to models is kept, the room that it takes, and deleting it.
import { useState } from "react";
import { Link } from "wouter";
import { api, refresh, type Schemas } from "@/app/api";
import { useSave, useSettingRow } from "@/features/settings";
import { Button } from "@/ui/Button";
import { Row, Rows, Section } from "@/ui/Card";
import { Confirm } from "@/ui/Dialog";
import { Choices } from "@/ui/Form";
import { day, facts, size } from "@/ui/format";
import { Loaded, Problem } from "@/ui/States";
import { toast } from "@/ui/Toasts";
import { t } from "@/ui/text";

export default function Settings() {
  const keep = useSettingRow("runs.keep");
  const history = api.useQuery("get", "/api/runs", {}, { staleTime: 0 }); // it grows with each turn
  return (
    <Section
      title={t("Run history")}
      about={t(
        "“Show the run” under a reply tells how it came about. Its steps are part of the conversation. Only the copy of what was sent to the model is kept apart, and expires.",
      )}
    >
      <Rows>{keep && <Keep setting={keep} />}</Rows>
      <Loaded query={history}>{(data) => <Room history={data} />}</Loaded>
    </Section>
  );
}

function Keep({ setting }: { setting: Schemas["SettingRow"] }) {
  const { save } = useSave(setting);
  const [shorter, setShorter] = useState<string>();
  const choices = setting.choices.map((choice) => ({ ...choice, label: t(choice.label) }));
  const rank = (value: unknown) => choices.findIndex((choice) => choice.value === value);
  const change = (value?: string) => save.mutate(value, { onSuccess: () => refresh("runs") });
  return (
    <Row
      title={t(setting.title)}
      about={t(setting.description)}
      below={
        <div className="cluster">
          <Choices
            label={t(setting.title)}
            choices={choices}
            value={String(setting.value)}
            onChange={(value) => (rank(value) < rank(setting.value) ? setShorter : change)(value)}
          />
          <Problem error={save.error?.message || setting.problem} />
          {shorter && (
            <Confirm
              title={t("Keep it for less time?")}
              action={t("Change and delete")}
              onConfirm={() => change(shorter)}
              onClose={() => setShorter(undefined)}
            >
              {t("Whatever is then too old is erased at once. This can't be undone.")}
            </Confirm>
          )}
        </div>
      }
    />
  );
}

function Room({ history: { bytes, oldest } }: { history: Schemas["History"] }) {
  const [asking, setAsking] = useState(false);
  const cap = Number(useSettingRow("runs.megabytes")?.value ?? 0) * 1e6;
  const erase = api.useMutation("delete", "/api/runs", {
    onSuccess: () => toast({ text: t("Run history deleted") }),
  });
  const taken = t("{{taken}} of {{cap}} used", { taken: size(bytes), cap: size(cap) });
  return (
    <Rows>
      <Row
        title={oldest ? taken : t("Nothing is kept")}
        about={
          <>
            {facts(
              oldest && t("Oldest: {{day}}", { day: day(oldest) }),
              t("When it is full, the oldest go first."),
            )}{" "}
            <Link className="link" href="/settings/general#runs.megabytes">
              {t("Change the room")}
            </Link>
          </>
        }
      >
        <Button look="danger" disabled={!oldest || erase.isPending} onClick={() => setAsking(true)}>
          {t("Delete run history")}
        </Button>
        {asking && (
          <Confirm
            title={t("Delete run history?")}
            action={t("Delete")}
            onConfirm={() => erase.mutate({})}
            onClose={() => setAsking(false)}
          >
            {t("Every kept request is erased for good. Your conversations and their steps stay.")}
          </Confirm>
        )}
      </Row>
    </Rows>
  );
}
