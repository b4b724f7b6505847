// The dialogs that rename a conversation, tag it and move it.
import { Check, Folder, FolderMinus } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { api, type Schemas } from "@/app/api";
import { Button } from "@/ui/Button";
import { Dialog, DialogActions } from "@/ui/Dialog";
import { Field, Form } from "@/ui/Form";
import { NavLink } from "@/ui/NavLink";
import { Loaded, Problem } from "@/ui/States";
import { t } from "@/ui/text";
import css from "./ConversationsList.module.css";
import { useFiling } from "./useFiling";

const SUGGESTED = 16;

interface Props {
  conversation: Schemas["Conversation"];
  onClose(): void;
}

export function Rename({ conversation, onClose }: Props) {
  const [title, setTitle] = useState(conversation.title);
  const { file, error } = useFiling(conversation, onClose);

  return (
    <Dialog title={t("Rename this conversation")} onClose={onClose}>
      <Form onSubmit={() => file({ title }, t("Renamed"))}>
        <Field label={t("Title")} value={title} onChange={setTitle} required />
        <Problem error={error} />
        <DialogActions>
          <Button look="primary" type="submit" disabled={!title.trim()}>
            {t("Rename")}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

export function Retag({ conversation, onClose }: Props) {
  const [typed, setTyped] = useState(conversation.tags.map((tag) => `${tag} `).join(""));
  const known = api.useQuery("get", "/api/chat/tags").data ?? [];
  const { file, error } = useFiling(conversation, onClose);
  const tags = typed.split(/[\s,]+/).filter(Boolean);

  function toggle(tag: string) {
    const next = tags.includes(tag) ? tags.filter((each) => each !== tag) : [...tags, tag];
    setTyped(next.map((each) => `${each} `).join(""));
  }

  return (
    <Dialog title={t("Tag this conversation")} onClose={onClose}>
      <Form onSubmit={() => file({ tags }, t("Tags saved"))}>
        <Field
          label={t("Tags")}
          hint={t("Single words, with spaces between them.")}
          value={typed}
          onChange={setTyped}
          // The dialog would select the text, and typing one more tag would wipe out the rest.
          autoFocus
          onFocus={({ target }) => target.setSelectionRange(typed.length, typed.length)}
        />
        {known.length > 0 && (
          <div className="cluster">
            {known.slice(0, SUGGESTED).map((tag) => (
              <Button
                key={tag}
                className={css.chip}
                aria-pressed={tags.includes(tag)}
                onClick={() => toggle(tag)}
              >
                {tag}
              </Button>
            ))}
          </div>
        )}
        <Problem error={error} />
        <DialogActions>
          <Button look="primary" type="submit">
            {t("Save")}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

export function Move({ conversation, onClose }: Props) {
  const projects = api.useQuery("get", "/api/projects");
  const { file, error } = useFiling(conversation, onClose);

  return (
    <Dialog title={t("Move to a project")} onClose={onClose}>
      <p className="hint">
        {t("From the next message on, it has that project's instructions, folder and model.")}
      </p>
      <Loaded query={projects}>
        {(all) => (
          <div>
            {all.map(({ id, name }) => (
              <NavLink key={id} to={() => file({ project: id }, t("Moved to {{name}}", { name }))}>
                <Folder aria-hidden />
                <span className="one-line">{name}</span>
                {id === conversation.project && (
                  <Check role="img" aria-label={t("It is here now")} aria-hidden={false} />
                )}
              </NavLink>
            ))}
            {conversation.project && (
              <NavLink to={() => file({ project: null }, t("Moved out of its project"))}>
                <FolderMinus aria-hidden />
                <span>{t("No project")}</span>
              </NavLink>
            )}
            {all.length === 0 && (
              <Link href="/projects?new=1" className="link">
                {t("Make your first project")}
              </Link>
            )}
          </div>
        )}
      </Loaded>
      <Problem error={error} />
      <DialogActions />
    </Dialog>
  );
}
