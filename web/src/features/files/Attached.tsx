// The pictures that a message will attach.
import { X } from "lucide-react";
import { IconButton } from "@/ui/Button";
import { t } from "@/ui/text";
import Thumbnail from "./Thumbnail";
import css from "./Thumbnail.module.css";

interface Props {
  paths: string[];
  onRemove(path: string): void;
}

export default function Attached({ paths, onRemove }: Props) {
  return (
    <div className={css.attached}>
      {paths.map((name) => (
        <Thumbnail key={name} name={name}>
          <IconButton
            className={css.remove}
            icon={X}
            label={t("Remove {{name}}", { name })}
            onClick={() => onRemove(name)}
          />
        </Thumbnail>
      ))}
    </div>
  );
}
