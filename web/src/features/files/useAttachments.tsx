// The + button, and files that are dropped or pasted. Each ends as an @path in the message.
import { Plus } from "lucide-react";
import { type ClipboardEvent, lazy, useEffect, useRef, useState } from "react";
import { api } from "@/app/api";
import { Boundary } from "@/ui/Boundary";
import { IconButton } from "@/ui/Button";
import { Wait } from "@/ui/States";
import { type Store, useStore } from "@/ui/store";
import { t } from "@/ui/text";
import { mention, picturesIn, useWhere, withoutMention } from "./workspace";

const Attached = lazy(() => import("./Attached"));
const FilePicker = lazy(() => import("./FilePicker"));

export function useAttachments(insert: (words: string) => void, draft: Store<string>) {
  const pictures = picturesIn(useStore(draft));
  const [picking, setPicking] = useState(false);
  const where = useWhere();
  const chooser = useRef<HTMLInputElement>(null);
  const upload = api.useMutation("post", "/api/files", {
    onSuccess: ({ path }) => insert(mention(path)),
  });

  function add(files: Iterable<File>) {
    for (const file of files) {
      upload.mutate({
        params: { query: { name: file.name, ...where } },
        headers: { "Content-Type": "application/octet-stream" },
        body: "",
        bodySerializer: () => file,
      });
    }
  }

  /** A spreadsheet copies its cells both as text and as a picture, and the text is what is meant. */
  function onPaste(event: ClipboardEvent) {
    const files = [...event.clipboardData.files];
    const text = event.clipboardData.getData("text/plain");
    if (!files[0] || (text && !text.includes(files[0].name))) return;
    event.preventDefault();
    add(files);
  }

  const dropping = useDrop(add);
  const status = (
    <>
      {pictures.length > 0 && (
        <Boundary>
          <Attached
            paths={pictures}
            onRemove={(path) => {
              draft.set(withoutMention(draft.get(), path));
              chooser.current?.parentElement?.querySelector("textarea")?.focus();
            }}
          />
        </Boundary>
      )}
      {upload.isPending && <Wait text={t("Copying to the workspace")} />}
    </>
  );
  const button = (
    <>
      <IconButton icon={Plus} label={t("Attach a file")} onClick={() => setPicking(true)} />
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          add(target.files ?? []);
          target.value = "";
        }}
      />
      {picking && (
        <Boundary>
          <FilePicker
            // The dialog holds the focus until it has gone.
            onPick={(path) => setTimeout(insert, 0, mention(path))}
            onBrowse={() => chooser.current?.click()}
            onClose={() => setPicking(false)}
          />
        </Boundary>
      )}
    </>
  );

  return { button, status, dropping, onPaste };
}

/** Takes files dropped anywhere on the page, where a near miss would leave the app. */
function useDrop(onDrop: (files: FileList) => void): boolean {
  const [dropping, setDropping] = useState(false);

  useEffect(() => {
    const stop = new AbortController();
    function notice(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDropping(event.type === "dragover");
      if (event.type === "drop") onDrop(event.dataTransfer.files);
    }
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, notice, { signal: stop.signal });
    }
    return () => stop.abort();
  }, [onDrop]);

  return dropping;
}
