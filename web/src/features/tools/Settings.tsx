// The Tools section of Settings.
import { api, type Schemas } from "@/app/api";
import { Row, Rows, Section } from "@/ui/Card";
import { Choices } from "@/ui/Form";
import { Loaded } from "@/ui/States";
import { toast } from "@/ui/Toasts";
import { t } from "@/ui/text";

type Tool = Schemas["ToolRow"];

const RULES: { value: Tool["rule"]; label: string }[] = [
  { value: "allowed", label: t("Allowed") },
  { value: "ask", label: t("Ask") },
  { value: "off", label: t("Off") },
];

export default function ToolSettings() {
  return (
    <>
      <p className="hint">
        {t(
          "An allowed tool still follows “When Kith asks” under General, so a change may ask first. Ask makes Kith ask every time, and Off keeps it from using the tool.",
        )}
      </p>
      <Loaded query={api.useQuery("get", "/api/tools")}>
        {(tools) =>
          [...new Set(tools.map((tool) => tool.group))].map((group) => (
            <Section key={group} title={t(group)}>
              <Rows>
                {tools
                  .filter((tool) => tool.group === group)
                  .map((tool) => (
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
  const title = t(tool.label);
  const params = { path: { name: tool.name } };

  function change(rule: Tool["rule"]) {
    const undo = () => save.mutate({ params, body: { rule: tool.rule } });
    const onSuccess = () => toast({ text: t("{{title}} saved", { title }), undo });
    save.mutate({ params, body: { rule } }, { onSuccess });
  }

  return (
    <Row title={title} about={t(tool.about)}>
      <Choices
        label={title}
        choices={RULES}
        value={save.isPending ? save.variables.body.rule : tool.rule}
        onChange={change}
      />
    </Row>
  );
}
