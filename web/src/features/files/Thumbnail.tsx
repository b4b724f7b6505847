// A small picture that opens larger. It shows nothing if the picture cannot be had.
import { type ReactNode, useState } from "react";
import { Dialog, DialogActions } from "@/ui/Dialog";
import { t } from "@/ui/text";
import css from "./Thumbnail.module.css";
import { useWhere } from "./workspace";

interface Props {
  name: string;
  /** The step that kept it. Without one, `name` is its path in the workspace. */
  step?: number;
  /** Holds its place while it loads. */
  size?: { width: number; height: number };
  children?: ReactNode;
}

export default function Thumbnail({ name, step, size, children }: Props) {
  const [open, setOpen] = useState(false);
  const [missing, setMissing] = useState(false);
  const { conversation = "", project = "" } = useWhere();
  const src = step
    ? `/api/files/pictures/${step}`
    : `/api/files/preview?${new URLSearchParams({ path: name, conversation, project })}`;
  if (missing) return null;

  return (
    <div className={css.thumbnail} data-sent={Boolean(step)}>
      <button type="button" aria-label={t("Open {{name}}", { name })} onClick={() => setOpen(true)}>
        <img
          src={src}
          alt=""
          width={size?.width}
          height={size?.height}
          loading="lazy"
          onError={() => setMissing(true)}
        />
      </button>
      {children}
      {open && (
        <Dialog title={name} wide onClose={() => setOpen(false)}>
          <img className={css.large} src={src} alt={name} />
          <DialogActions leave={t("Close")} />
        </Dialog>
      )}
    </div>
  );
}
