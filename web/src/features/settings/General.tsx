// The General section, drawn from the settings that the server declares.
import { RotateCcw, Trash2 } from "lucide-react";
import { useId } from "react";
import { api } from "@/app/api";
import { useAnchor } from "@/app/useAnchor";
import { IconButton } from "@/ui/Button";
import { Row, Rows, Section } from "@/ui/Card";
import { grouped } from "@/ui/grouped";
import { Loaded, Problem } from "@/ui/States";
import { t } from "@/ui/text";
import { Control, type Setting } from "./Control";
import css from "./Settings.module.css";
import { useSave } from "./useSave";

export default function General() {
  const query = api.useQuery("get", "/api/settings");
  const sought = useAnchor(query.isSuccess);
  return (
    <Loaded query={query}>
      {(settings) =>
        sectionsOf(settings).map(([title, members]) => (
          <Section key={title} title={title}>
            <Rows>
              {members.map((setting) => (
                <SettingRow key={setting.key} setting={setting} sought={setting.key === sought} />
              ))}
            </Rows>
          </Section>
        ))
      }
    </Loaded>
  );
}

function sectionsOf(settings: Setting[]): [string, Setting[]][] {
  return grouped(
    settings.toSorted((a, b) => Number(b.common) - Number(a.common)),
    ({ common, section }) => (common ? t("The basics") : t(section)),
  );
}

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

function SettingRow({ setting, sought }: { setting: Setting; sought: boolean }) {
  const id = useId();
  const title = t(setting.title);
  const { save, change } = useSave(setting);
  const problem = save.error?.message || setting.problem;
  // A switch or a list of choices has its default one click away already.
  const resettable = setting.chosen && ["text", "number", "list"].includes(setting.kind);
  // The server fills in this computer's zone, which is not the same as having chosen it.
  const stored = setting.kind === "timezone" && !setting.chosen ? setting.default : setting.value;

  const sent = save.variables ?? setting.default;
  const secret = setting.kind === "secret";

  function enter(value: Setting["value"], closing?: boolean) {
    if (save.isPending && same(value, sent)) return; // the PIN dialog took the focus from its box
    if (same(value, stored) && !setting.problem) save.reset();
    else change(same(value, setting.default) ? undefined : value, closing);
  }

  return (
    <Row
      title={sought ? <span className={css.sought}>{title}</span> : title}
      about={<span id={`${id}-about`}>{t(setting.description)}</span>}
      below={problem && <Problem id={`${id}-problem`} error={problem} />}
    >
      {(setting.problem || resettable) && (
        <IconButton
          icon={RotateCcw}
          label={t("Reset {{title}}", { title })}
          onClick={() => change(undefined)}
        />
      )}
      {secret && setting.chosen && (
        <IconButton
          icon={Trash2}
          label={t("Remove {{title}}", { title })}
          onClick={() => change(undefined)}
        />
      )}
      <div id={setting.key} className={css.holder}>
        <Control
          setting={setting}
          value={save.isPending ? sent : stored}
          revert={save.error?.code === "cancelled" || (secret && save.isSuccess)}
          aria={{
            "aria-label": title,
            "aria-describedby": `${id}-${problem ? "problem" : "about"}`,
            "aria-invalid": !!problem,
          }}
          onChange={enter}
        />
      </div>
    </Row>
  );
}
