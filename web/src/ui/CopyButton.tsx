// Copies text and shows for a moment that it did.
import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { IconButton } from "./Button";
import { toast } from "./Toasts";
import { t } from "./text";

export function CopyButton({ text, label }: { text: string; label: string }) {
  const [copied, setCopied] = useState(false);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // There is no clipboard on a plain http address other than this computer's.
      toast({ text: t("The browser would not copy. Select the text and copy it."), bad: true });
      return;
    }
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  }

  return (
    <IconButton icon={copied ? Check : Copy} label={copied ? t("Copied") : label} onClick={copy} />
  );
}
