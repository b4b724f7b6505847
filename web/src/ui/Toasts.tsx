// One short message at a time over the page, with Undo where there is something to undo.
import { X } from "lucide-react";
import { useEffect, useState } from "react";
import { Button, IconButton } from "./Button";
import { createStore, useStore } from "./store";
import css from "./Toasts.module.css";
import { t } from "./text";

interface Toast {
  text: string;
  bad?: boolean;
  undo?: () => void;
}

const current = createStore<Toast | null>(null);
const dismiss = () => current.set(null);

export function toast(next: Toast): void {
  current.set(next);
}

export function Toasts() {
  const shown = useStore(current);
  const [held, setHeld] = useState<Toast | null>(null);

  useEffect(() => {
    if (!shown || shown.bad || shown === held) return;
    const timer = setTimeout(dismiss, 8000);
    return () => clearTimeout(timer);
  }, [shown, held]);

  function undo() {
    dismiss();
    shown?.undo?.();
  }

  return (
    <div
      className={css.place}
      role="status"
      onPointerEnter={() => setHeld(shown)}
      onPointerLeave={() => setHeld(null)}
      onFocus={() => setHeld(shown)}
    >
      {shown && (
        <div className={css.toast} data-bad={shown.bad}>
          <p>{shown.text}</p>
          {shown.undo && <Button onClick={undo}>{t("Undo")}</Button>}
          <IconButton icon={X} label={t("Dismiss")} onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
