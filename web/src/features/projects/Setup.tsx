// A project's instructions, folder, model and name. Each saves by itself, with Undo.
import { type ChangeEvent, useEffect, useRef, useState } from "react";
import { api, INLINE, type Schemas } from "@/app/api";
import { useSetting } from "@/features/settings";
import { Row, Rows, Section } from "@/ui/Card";
import { Switch } from "@/ui/Form";
import { Problem } from "@/ui/States";
import { toast } from "@/ui/Toasts";
import { t } from "@/ui/text";
import css from "./Projects.module.css";

const PATH = "/api/projects/{project}";

type Project = Schemas["Project"];

export function Setup({ project }: { project: Project }) {
  const usual = useSetting("workspace");
  const instructions = useTyped(project, "instructions", t("Instructions"));
  const folder = useTyped(project, "workspace", t("Folder"));
  const name = useTyped(project, "name", t("Name"));
  const coding = useSaving(project, "coding", t("Coding"));

  return (
    <>
      <Section
        title={t("Instructions")}
        about={t("Kith follows these in every conversation of this project.")}
      >
        <textarea
          {...instructions.field}
          className={`input ${css.instructions}`}
          dir="auto"
          placeholder={t("What is this about, and how should Kith answer here?")}
        />
        <Problem error={instructions.error} />
      </Section>
      <Rows>
        <Row
          title={t("Folder")}
          about={t("Kith may read it without asking, in place of your usual workspace.")}
          below={folder.error && <Problem error={folder.error} />}
        >
          <Line {...folder.field} placeholder={String(usual ?? "")} />
        </Row>
        <Row title={t("Coding")} about={t("The model that you chose for coding answers here.")}>
          <Switch aria-label={t("Coding")} checked={project.coding} onCheckedChange={coding.save} />
        </Row>
        <Row title={t("Name")} below={name.error && <Problem error={name.error} />}>
          <Line {...name.field} />
        </Row>
      </Rows>
    </>
  );
}

function Line(props: ReturnType<typeof useTyped>["field"] & { placeholder?: string }) {
  return (
    <input
      {...props}
      className={`input ${css.short}`}
      autoComplete="off"
      spellCheck={false}
      onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
    />
  );
}

function useSaving(project: Project, key: keyof Schemas["ProjectChange"], title: string) {
  const params = { path: { project: project.id } };
  const change = api.useMutation("patch", PATH, INLINE);
  const back = api.useMutation("patch", PATH);
  const shown = useRef<HTMLElement>(null);

  function save(value: string | boolean) {
    const undo = () => back.mutate({ params, body: { [key]: project[key] } });
    change.mutateAsync({ params, body: { [key]: value } }).then(
      () => toast({ text: t("{{title}} saved", { title }), undo }),
      // Leaving a box by a link saves it, and by then there is no place beside it for an error.
      ({ message }) => message && !shown.current && toast({ text: message, bad: true }),
    );
  }

  return { save, shown, error: change.error?.message, reset: change.reset };
}

/** Saves on leaving the box: half a folder's name must never take effect. */
function useTyped(project: Project, key: "name" | "instructions" | "workspace", title: string) {
  const stored = project[key] ?? "";
  const [text, setText] = useState(stored);
  const { save, shown, error, reset } = useSaving(project, key, title);
  useEffect(() => setText(stored), [stored]); // it changed elsewhere, or by Undo
  useEffect(() => {
    if (error === "") setText(stored); // the question for the PIN was cancelled
  }, [error, stored]);

  const field = {
    ref: (box: HTMLElement | null) => {
      shown.current = box;
    },
    value: text,
    "aria-label": title,
    "aria-invalid": !!error,
    onChange: ({ target }: ChangeEvent<{ value: string }>) => setText(target.value),
    onBlur: () => (text.trim() === stored ? reset() : save(text)),
  };
  return { field, error };
}
