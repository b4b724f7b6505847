// The Tools section of Settings.
import { api, type Schemas } from "@/app/api";
import { useSetting, useSettingRow } from "@/features/settings";
import { Row, Rows, Section } from "@/ui/Card";
import { Choices } from "@/ui/Form";
import { grouped } from "@/ui/grouped";
import { Loaded } from "@/ui/States";
import { toast } from "@/ui/Toasts";
import { t } from "@/ui/text";
import { allowedMeans } from "./allowed";
import { Grants } from "./Grants";
import { Modes } from "./Modes";
import css from "./Tools.module.css";

type Tool = Schemas["ToolRow"];

const MODE = "approvals.mode";
const RULES: { value: Tool["rule"]; label: string }[] = [
  { value: "allowed", label: t("Allowed") },
  { value: "ask", label: t("Ask") },
  { value: "off", label: t("Off") },
];

export default function ToolSettings() {
  const mode = useSettingRow(MODE);
  return (
    <>
      {mode && <Modes setting={mode} />}
      <Grants />
      <p className="hint">
        {t(
          "Each tool below is Allowed, which leaves it to the mode above; Ask, which asks every time; or Off. Outside text is anything that someone else could have written, such as a web page.",
        )}
      </p>
      <Loaded query={api.useQuery("get", "/api/tools")}>
        {(tools) =>
          grouped(tools, (tool) => tool.group_title)
            .sort(([, a], [, b]) => b.length - a.length)
            .map(([title, members]) => (
              <Section key={title} title={t(title)}>
                <Rows>
                  {members.map((tool) => (
                    <ToolRow key={tool.name} tool={tool} />
                  ))}
                </Rows>
              </Section>
            ))
        }
      </Loaded>
    </>
  );
}

function ToolRow({ tool }: { tool: Tool }) {
  const save = api.useMutation("put", "/api/tools/{name}");
  const mode = useSetting(MODE);
  const title = t(tool.label);
  const params = { path: { name: tool.name } };

  function change(rule: Tool["rule"]) {
    const undo = () => save.mutate({ params, body: { rule: tool.rule } });
    const onSuccess = () => toast({ text: t("{{title}} saved", { title }), undo });
    save.mutate({ params, body: { rule } }, { onSuccess });
  }

  return (
    <Row
      title={title}
      about={
        <>
          {t(tool.about)}
          {tool.rule === "allowed" && (
            <p className={css.allowed}>{allowedMeans(tool.effect, mode)}</p>
          )}
        </>
      }
    >
      <Choices
        label={title}
        choices={RULES}
        value={save.isPending ? save.variables.body.rule : tool.rule}
        onChange={change}
      />
    </Row>
  );
}
