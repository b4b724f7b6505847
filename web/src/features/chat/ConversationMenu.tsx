// What can be done to a whole conversation: see its panel on a small screen, rename, delete.
import { Info, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { api, INLINE, type Schemas } from "@/app/api";
import { Slot } from "@/app/Slot";
import { Button } from "@/ui/Button";
import { Confirm, Dialog, DialogActions } from "@/ui/Dialog";
import { Field, Form } from "@/ui/Form";
import { Menu } from "@/ui/Menu";
import { Problem } from "@/ui/States";
import { t } from "@/ui/text";
import { useDelete } from "./useDelete";

type Conversation = Schemas["Conversation"];

export default function ConversationMenu({ conversation }: { conversation: Conversation }) {
  const { id, title } = conversation;
  const [dialog, setDialog] = useState<"about" | "rename" | "delete">();
  const close = () => setDialog(undefined);
  const remove = useDelete(id);

  return (
    <>
      <Menu
        label={t("Conversation menu")}
        items={[
          { label: t("About"), icon: Info, run: () => setDialog("about") },
          { label: t("Rename"), icon: Pencil, run: () => setDialog("rename") },
          { label: t("Delete"), icon: Trash2, run: () => setDialog("delete") },
        ]}
      />
      {dialog === "about" && (
        <Dialog title={title} onClose={close}>
          <Slot name="panel" />
          <DialogActions leave={t("Close")} />
        </Dialog>
      )}
      {dialog === "rename" && <Rename conversation={conversation} onClose={close} />}
      {dialog === "delete" && (
        <Confirm
          title={t("Delete this conversation?")}
          action={t("Delete")}
          onConfirm={remove}
          onClose={close}
        >
          {t("“{{title}}” and everything in it will be gone for good.", { title })}
        </Confirm>
      )}
    </>
  );
}

function Rename({ conversation, onClose }: { conversation: Conversation; onClose(): void }) {
  const [title, setTitle] = useState(conversation.title);
  const rename = api.useMutation("patch", "/api/chat/conversations/{conversation}", {
    ...INLINE,
    onSuccess: onClose,
  });
  const params = { path: { conversation: conversation.id } };

  return (
    <Dialog title={t("Rename this conversation")} onClose={onClose}>
      <Form onSubmit={() => rename.mutate({ params, body: { title: title.trim() } })}>
        <Field label={t("Title")} value={title} onChange={setTitle} required />
        <Problem error={rename.error?.message} />
        <DialogActions>
          <Button look="primary" type="submit" disabled={!title.trim()}>
            {t("Rename")}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
