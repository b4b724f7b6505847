// What can be done to a whole conversation, from its own page or from a list.
import { useMutation } from "@tanstack/react-query";
import {
  Archive,
  ArchiveRestore,
  Download,
  FolderInput,
  Info,
  Pencil,
  Pin,
  PinOff,
  Tags,
  Trash2,
} from "lucide-react";
import { useState } from "react";
import { client, type Schemas } from "@/app/api";
import { Slot } from "@/app/Slot";
import { Confirm, Dialog, DialogActions } from "@/ui/Dialog";
import { Menu } from "@/ui/Menu";
import { t } from "@/ui/text";
import { Move, Rename, Retag } from "./ConversationsDialogs";
import { useDelete } from "./useDelete";
import { useFiling } from "./useFiling";

interface Props {
  conversation: Schemas["Conversation"];
  inList?: boolean;
}

export default function ConversationMenu({ conversation, inList }: Props) {
  const { id, title, pinned, archived, app } = conversation;
  const [dialog, setDialog] = useState<"about" | "rename" | "tags" | "move" | "delete">();
  const close = () => setDialog(undefined);
  const remove = useDelete(id);
  const { file } = useFiling(conversation);
  const download = useMutation({ mutationKey: ["get", EXPORT], mutationFn: () => save(id) });

  const items = [
    !inList && { label: t("About"), icon: Info, run: () => setDialog("about") },
    { label: t("Rename"), icon: Pencil, run: () => setDialog("rename") },
    {
      label: pinned ? t("Unpin") : t("Pin"),
      icon: pinned ? PinOff : Pin,
      run: () => file({ pinned: !pinned }, pinned ? t("No longer pinned") : t("Pinned")),
    },
    { label: t("Tags"), icon: Tags, run: () => setDialog("tags") },
    !app && { label: t("Move to a project"), icon: FolderInput, run: () => setDialog("move") },
    {
      label: archived ? t("Bring back") : t("Archive"),
      icon: archived ? ArchiveRestore : Archive,
      run: () => file({ archived: !archived }, archived ? t("Brought back") : t("Archived")),
    },
    { label: t("Export as Markdown"), icon: Download, run: () => download.mutate() },
    { label: t("Delete"), icon: Trash2, run: () => setDialog("delete") },
  ];

  return (
    <>
      <Menu
        label={inList ? t("Menu for “{{title}}”", { title }) : t("Conversation menu")}
        items={items.filter((item) => item !== false)}
      />
      {dialog === "about" && (
        <Dialog title={title} onClose={close}>
          <Slot name="panel" />
          <DialogActions leave={t("Close")} />
        </Dialog>
      )}
      {dialog === "rename" && <Rename conversation={conversation} onClose={close} />}
      {dialog === "tags" && <Retag conversation={conversation} onClose={close} />}
      {dialog === "move" && <Move conversation={conversation} onClose={close} />}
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

const EXPORT = "/api/chat/conversations/{conversation}/export";

async function save(conversation: string): Promise<void> {
  const { data } = await client.GET(EXPORT, { params: { path: { conversation } } });
  if (!data) return;
  const href = URL.createObjectURL(new Blob([data.markdown], { type: "text/markdown" }));
  Object.assign(document.createElement("a"), { href, download: data.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // a browser may first ask where to save
}
