// Modal dialogs. One is open for as long as it is rendered.
import * as Radix from "@radix-ui/react-dialog";
import { type ReactNode, useState } from "react";
import { Button } from "./Button";
import css from "./Dialog.module.css";
import { t } from "./text";

interface Props {
  title: string;
  /** The content fills the dialog, and the title is only spoken. */
  bare?: boolean;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

export function Dialog({ title, bare, wide, onClose, children }: Props) {
  const [opener] = useState(document.activeElement);

  function returnFocus(event: Event) {
    event.preventDefault();
    const unclaimed = document.activeElement === document.body;
    if (unclaimed && opener instanceof HTMLElement) opener.focus();
  }

  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        {/* Radix's own overlay injects a <style>, which the content security policy forbids. */}
        <div className={css.veil} />
        <Radix.Content
          className={css.dialog}
          data-bare={bare}
          data-wide={wide}
          aria-describedby={undefined}
          // A stray click must not throw away a half-filled form, or a key that shows only once.
          onInteractOutside={(event) => bare || event.preventDefault()}
          onCloseAutoFocus={returnFocus}
        >
          <Radix.Title className={bare ? "unseen" : css.title}>{title}</Radix.Title>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** The row at a dialog's foot: a way out, then the actions given. */
export function DialogActions({ leave, children }: { leave?: string; children?: ReactNode }) {
  return (
    <div className={css.actions}>
      <Radix.Close asChild>
        <Button look="quiet">{leave ?? t("Cancel")}</Button>
      </Radix.Close>
      {children}
    </div>
  );
}

interface ConfirmProps extends Omit<Props, "bare" | "wide"> {
  action: string;
  onConfirm(): void;
}

/** Asks before something that cannot be undone. */
export function Confirm({ title, action, onConfirm, onClose, children }: ConfirmProps) {
  function confirm() {
    onConfirm();
    onClose();
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <p className={css.text}>{children}</p>
      <DialogActions>
        <Button look="danger" onClick={confirm}>
          {action}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
