// A project's instructions, folder, model and name. Each saves by itself, with Undo.
import { type ChangeEvent, useEffect, useRef, useState } from "react";
import { api, INLINE, type Schemas } from "@/app/api";
import { useSetting } from "@/features/settings";
import { Row, Rows, Section } from "@/ui/Card";
import { Switch } from "@/ui/Form";
import { Problem } from "@/ui/States";
import { toast } from "@/ui/Toasts";
import { t } from "@/ui/text";
import { useUnsaved } from "@/ui/useUnsaved";
import css from "./Projects.module.css";

const PATH = "/api/projects/{project}";
const PAUSE = 1000; // ms

type Project = Schemas["OpenProject"];

export function Setup({ project }: { project: Project }) {
  const usual = useSetting("workspace");
  const instructions = useTyped(project, "instructions", t("Instructions"));
  const folder = useTyped(project, "workspace", t("Folder"));
  const name = useTyped(project, "name", t("Name"));
  const coding = useSaving(project, "coding", t("Coding"));
  const missing = project.folder_missing && (
    <p className="hint">
      {t(
        "This folder does not exist yet. Check its spelling, or Kith will create it when it first writes there.",
      )}
    </p>
  );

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
          below={folder.error ? <Problem error={folder.error} /> : missing}
        >
          <Line {...folder.field} placeholder={String(usual ?? "")} />
        </Row>
        <Row title={t("Coding")} about={t("The model that you chose for coding answers here.")}>
          <Switch
            aria-label={t("Coding")}
            checked={project.coding}
            onCheckedChange={(on) => coding.save(on)}
          />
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

  function save(value: string | boolean, before = project[key], keepalive = false) {
    const undo = () => back.mutate({ params, body: { [key]: before } });
    change.mutateAsync({ params, body: { [key]: value }, keepalive }).then(
      ({ folder_missing }) => {
        const doubtful = key === "workspace" && folder_missing;
        const text = doubtful
          ? t("Folder saved, but it does not exist yet")
          : t("{{title}} saved", { title });
        toast({ text, undo });
      },
      // Leaving a box by a link saves it, and by then there is no place beside it for an error.
      ({ message }) => message && !shown.current && toast({ text: message, bad: true }),
    );
  }

  return { save, shown, change };
}

/** Only instructions are saved at a pause: half a folder's name must never take effect. */
function useTyped(project: Project, key: "name" | "instructions" | "workspace", title: string) {
  const stored = project[key] ?? "";
  const [text, setText] = useState(stored);
  const { save, shown, change } = useSaving(project, key, title);
  const error = change.error?.message;
  const before = useRef<string>(undefined); // what Undo brings back; set until the box is left
  const pause = useRef<number>(undefined);
  const unsaved = useUnsaved((closing) => keep(text, closing));

  useEffect(() => {
    if (before.current === undefined) setText(stored); // it changed elsewhere, or by Undo
  }, [stored]);
  useEffect(() => {
    if (error === "") setText(stored); // the question for the PIN was cancelled
  }, [error, stored]);

  function keep(typed: string, closing = false) {
    clearTimeout(pause.current);
    unsaved.current = false;
    save(typed, before.current, closing);
  }

  function onChange({ target: { value } }: ChangeEvent<{ value: string }>) {
    setText(value);
    before.current ??= stored;
    unsaved.current = true;
    clearTimeout(pause.current);
    if (key === "instructions") pause.current = window.setTimeout(() => keep(value), PAUSE);
  }

  function onBlur() {
    clearTimeout(pause.current);
    if (text.trim() !== stored || (unsaved.current && change.isPending)) keep(text);
    else change.reset();
    unsaved.current = false;
    before.current = undefined;
  }

  const field = {
    ref: (box: HTMLElement | null) => {
      shown.current = box;
    },
    value: text,
    "aria-label": title,
    "aria-invalid": !!error,
    onChange,
    onBlur,
  };
  return { field, error };
}
