// The Help page.
import { AtSign, Plug, ShieldCheck, Zap } from "lucide-react";
import { Row, Rows, Section } from "@/ui/Card";
import { Page } from "@/ui/Page";
import { t } from "@/ui/text";

const TOPICS = [
  {
    icon: AtSign,
    title: t("Ask about a file"),
    about: t(
      'Type @ and pick a file from your workspace, as in @notes.txt or @"trip plan.md". To bring in another text file, press + or drop it on the page.',
    ),
  },
  {
    icon: Zap,
    title: t("Some things need no model"),
    about: t("“What time is it?” is answered at once, even before you have chosen a model."),
  },
  {
    icon: ShieldCheck,
    title: t("Kith asks before it changes anything"),
    about: t(
      "A card shows the exact change or command, and no answer counts as a no. Choose how often it asks in Settings, under Tools. Activity lists every step, with Undo.",
    ),
  },
  {
    icon: Plug,
    title: t("Connect another app"),
    about: t(
      "Make a key in Settings, under Access. Give the app that key, the address {{address}} and the model name “kith”.",
      { address: `${location.origin}/v1` },
    ),
  },
];

const SHORTCUTS = [
  [t("Search, or go anywhere"), t("Ctrl K or ⌘ K")],
  [t("Send"), t("Enter")],
  [t("New line"), t("Shift Enter")],
  [t("Stop a reply, from the message box"), t("Esc")],
];

const COMMANDS = [
  [t("Start Kith and sign in"), "kith"],
  [t("The same, in the folder you set it up in"), "python3 run.py"],
  [t("Ask one thing"), 'kith ask "…"'],
  [t("Have a conversation"), "kith chat"],
  [t("Find out what is wrong"), "kith doctor"],
];

export default function HelpPage() {
  return (
    <Page title={t("Help")}>
      <Section title={t("Good to know")}>
        <Rows>
          {TOPICS.map((topic) => (
            <Row key={topic.title} {...topic} />
          ))}
        </Rows>
      </Section>
      <Section title={t("Keyboard")}>
        <Rows>
          {SHORTCUTS.map(([does, keys]) => (
            <Row key={keys} title={does}>
              <kbd>{keys}</kbd>
            </Row>
          ))}
        </Rows>
      </Section>
      <Section title={t("In a terminal")}>
        <Rows>
          {COMMANDS.map(([does, command]) => (
            <Row key={command} title={does}>
              <code className="hint">{command}</code>
            </Row>
          ))}
        </Rows>
      </Section>
    </Page>
  );
}
