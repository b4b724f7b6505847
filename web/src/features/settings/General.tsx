// The General section, drawn from the settings that the server declares.
import { RotateCcw } from "lucide-react";
import { useId } from "react";
import { api, INLINE } from "@/app/api";
import { IconButton } from "@/ui/Button";
import { Row, Rows, Section } from "@/ui/Card";
import { Loaded, Problem } from "@/ui/States";
import { toast } from "@/ui/Toasts";
import { t } from "@/ui/text";
import { Control, type Setting } from "./Control";

export default function General() {
  return (
    <Loaded query={api.useQuery("get", "/api/settings")}>
      {(settings) =>
        grouped(settings).map(([title, members]) => (
          <Section key={title} title={title}>
            <Rows>
              {members.map((setting) => (
                <SettingRow key={setting.key} setting={setting} />
              ))}
            </Rows>
          </Section>
        ))
      }
    </Loaded>
  );
}

function grouped(settings: Setting[]): [string, Setting[]][] {
  const groups = new Map<string, Setting[]>();
  for (const setting of settings.toSorted((a, b) => Number(b.common) - Number(a.common))) {
    const title = setting.common ? t("The basics") : t(setting.section);
    groups.set(title, [...(groups.get(title) ?? []), setting]);
  }
  return [...groups];
}

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

function SettingRow({ setting }: { setting: Setting }) {
  const id = useId();
  const title = t(setting.title);
  const params = { path: { key: setting.key } };
  const restore = api.useMutation("put", "/api/settings/{key}");
  const reset = api.useMutation("delete", "/api/settings/{key}", {
    onMutate: () => setting.value,
    onSuccess: (_row, _request, before) => saved(before),
  });
  const save = api.useMutation("put", "/api/settings/{key}", {
    ...INLINE,
    onMutate: () => setting.value,
    onSuccess: (_row, _request, before) => saved(before),
  });

  function saved(before: Setting["value"]) {
    toast({
      text: setting.restart
        ? t("{{title}} saved. It applies when Kith next starts.", { title })
        : t("{{title}} saved", { title }),
      undo: () => restore.mutate({ params, body: { value: before } }),
    });
  }

  function change(value: Setting["value"]) {
    if (same(value, setting.value) && !setting.problem) save.reset();
    else save.mutate({ params, body: { value } });
  }

  const problem = save.error?.message ?? setting.problem;
  const typed = setting.kind !== "switch" && setting.kind !== "choice";
  return (
    <Row
      title={title}
      about={<span id={`${id}-about`}>{t(setting.description)}</span>}
      below={problem && <Problem id={`${id}-problem`} error={problem} />}
    >
      {(setting.problem || (typed && !same(setting.value, setting.default))) && (
        <IconButton
          icon={RotateCcw}
          label={t("Reset {{title}}", { title })}
          onClick={() => {
            save.reset();
            reset.mutate({ params });
          }}
        />
      )}
      <Control
        setting={setting}
        value={save.isPending ? (save.variables.body.value as Setting["value"]) : setting.value}
        aria={{
          "aria-label": title,
          "aria-describedby": `${id}-${problem ? "problem" : "about"}`,
          "aria-invalid": !!problem,
        }}
        onChange={change}
      />
    </Row>
  );
}
