// The Privacy page: the switch that keeps Kith to this computer, and the hosts it has contacted.
import { keepPreviousData } from "@tanstack/react-query";
import { Ban, Globe, Monitor, ShieldCheck, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { api, type Schemas } from "@/app/api";
import { useModels } from "@/features/models";
import { useSave, useSettingRow } from "@/features/settings";
import { Button } from "@/ui/Button";
import { Row, Rows, Section, Tag } from "@/ui/Card";
import { Confirm } from "@/ui/Dialog";
import { Switch } from "@/ui/Form";
import { facts, when } from "@/ui/format";
import { Page } from "@/ui/Page";
import { Loaded, Problem } from "@/ui/States";
import { t } from "@/ui/text";
import { LOCAL_ONLY } from "./Badge";
import css from "./Privacy.module.css";

const PAGE = 30;
const THIS_COMPUTER = /^(localhost|127(\.\d+){3}|::1)$/;

export default function PrivacyPage() {
  const setting = useSettingRow(LOCAL_ONLY);
  return (
    <Page title={t("Privacy")}>
      {setting && <LocalOnly setting={setting} />}
      <Hosts />
    </Page>
  );
}

function LocalOnly({ setting }: { setting: Schemas["SettingRow"] }) {
  const { save, change } = useSave(setting);
  const { active } = useModels();
  const on = (save.isPending ? save.variables : setting.value) === true;
  const title = t(setting.title);

  return (
    <Rows>
      <Row
        icon={ShieldCheck}
        tone={on ? "good" : undefined}
        title={title}
        about={on ? t("On. Kith connects to no other computer.") : t("Off. Kith may go online.")}
        below={
          <div className={css.pauses}>
            <Problem error={save.error?.message || setting.problem} />
            <p className="hint">
              {t(
                "While it is on, Kith pauses web search and pages, the weather, models on other computers, model downloads, and commands outside the sandbox. Files, the sandbox and local models work as ever.",
              )}
            </p>
            {active && !active.local && (
              <p className={`aside ${css.warning}`}>
                <TriangleAlert aria-hidden />
                <span>
                  {t("{{model}} is not on this computer, so it can't answer while this is on. ", {
                    model: active.label,
                  })}
                  <Link className="link" href="/settings/models">
                    {t("Choose a local model")}
                  </Link>
                </span>
              </p>
            )}
          </div>
        }
      >
        <Switch aria-label={title} checked={on} onCheckedChange={change} />
      </Row>
    </Rows>
  );
}

function Hosts() {
  const [limit, setLimit] = useState(PAGE);
  const [clearing, setClearing] = useState(false);
  const query = api.useQuery(
    "get",
    "/api/safety/hosts",
    { params: { query: { limit: limit + 1 } } },
    { staleTime: 0, placeholderData: keepPreviousData },
  );
  const clear = api.useMutation("delete", "/api/safety/hosts");

  return (
    <Section
      title={t("Hosts contacted")}
      about={t(
        "Every connection that Kith made, or stopped on its way out. Tool calls refused before that are under Activity. Commands outside the sandbox make their own, which are not listed.",
      )}
    >
      <Loaded query={query}>
        {(contacts) => (
          <>
            <Rows>
              {contacts.length === 0 && (
                <Row title={t("None yet")} about={t("Ask about the weather to see one here.")} />
              )}
              {contacts.slice(0, limit).map((contact) => (
                <Host key={facts(contact.host, contact.purpose, contact.first)} {...contact} />
              ))}
            </Rows>
            <div className="cluster">
              {contacts.length > limit && (
                <Button onClick={() => setLimit(limit * 4)}>{t("Show older ones")}</Button>
              )}
              {contacts.length > 0 && (
                <Button onClick={() => setClearing(true)}>{t("Clear the list")}</Button>
              )}
            </div>
          </>
        )}
      </Loaded>
      {clearing && (
        <Confirm
          title={t("Clear the list of hosts?")}
          action={t("Clear")}
          onConfirm={() => clear.mutate({})}
          onClose={() => setClearing(false)}
        >
          {t("This can't be undone. Conversations and Activity still show the pages they read.")}
        </Confirm>
      )}
    </Section>
  );
}

function Host({ host, purpose, blocked, first, last, times, off_record }: Schemas["Contact"]) {
  const often = { times: times.toLocaleString(), first: when(first) };
  const here = THIS_COMPUTER.test(host);
  const Icon = blocked ? Ban : here ? Monitor : Globe;
  return (
    <li className={css.host} data-blocked={blocked}>
      <Icon aria-hidden />
      <div>
        <strong>{host}</strong>
        {here && <Tag>{t("This computer")}</Tag>}
        {off_record && <Tag>{t("Off the record")}</Tag>}
        {blocked && <Tag>{t("Blocked")}</Tag>}
        <p className="hint">
          {facts(
            t("To {{purpose}}", { purpose: t(purpose) }),
            times === 1 ? t("once") : t("{{times}} times since {{first}}", often),
          )}
        </p>
      </div>
      <time dateTime={last}>{when(last)}</time>
    </li>
  );
}
