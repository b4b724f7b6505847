// Chooses a file to attach, from the workspace or from this device.
import { Upload } from "lucide-react";
import { useState } from "react";
import { size } from "@/ui/format";
import { Picker } from "@/ui/Picker";
import { t } from "@/ui/text";
import { iconFor, useFiles } from "./workspace";

interface Props {
  onPick(path: string): void;
  onBrowse(): void;
  onClose(): void;
}

export default function FilePicker({ onPick, onBrowse, onClose }: Props) {
  const [query, setQuery] = useState("");
  const { data, error } = useFiles(query);
  const browse = {
    id: "browse",
    icon: Upload,
    label: t("Add a text file or picture"),
    run: onBrowse,
  };
  const files = (data ?? []).map(({ path, bytes }) => ({
    id: `file ${path}`,
    icon: iconFor(path),
    label: path,
    aside: size(bytes),
    run: () => onPick(path),
  }));
  const none = query ? t("No file has that name.") : t("The workspace has no files yet.");

  return (
    <Picker
      title={t("Attach a file")}
      placeholder={t("Find a file in the workspace")}
      query={query}
      groups={[
        { heading: t("From this device"), results: query ? [] : [browse] },
        { heading: t("In the workspace"), results: files },
      ]}
      note={error?.message ?? (data?.length === 0 && none)}
      onQuery={setQuery}
      onClose={onClose}
    />
  );
}
