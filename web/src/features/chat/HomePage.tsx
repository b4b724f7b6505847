// The first page: a greeting, and the box that starts a conversation.
import { Clock, FileText, Lightbulb, PenLine } from "lucide-react";
import { type Ref, useRef } from "react";
import { Slot } from "@/app/Slot";
import { LocalOnly, ModelBadge } from "@/features/models";
import { useSetting } from "@/features/settings";
import { Button } from "@/ui/Button";
import { Orb } from "@/ui/Orb";
import { Column } from "@/ui/Page";
import { useStore } from "@/ui/store";
import { t } from "@/ui/text";
import { Composer, type ComposerHandle } from "./Composer";
import { DiscretionChoice, useDiscretion } from "./Discretion";
import { draftOf, newDraft } from "./drafts";
import css from "./HomePage.module.css";

const STARTERS = [
  { icon: Lightbulb, label: t("Think it through"), text: t("Help me think through ") },
  { icon: PenLine, label: t("Draft a message"), text: t("Draft a short, friendly message to ") },
  { icon: FileText, label: t("Sum up a file"), text: t("Sum up @") },
  { icon: Clock, label: t("What time is it?"), text: t("What time is it?") },
];

function greeting(hour: number): string {
  if (hour < 5 || hour >= 18) return t("Good evening");
  return hour < 12 ? t("Good morning") : t("Good afternoon");
}

export function HomePage() {
  const name = useSetting("name");
  const discretion = useDiscretion();
  const drafted = useStore(draftOf(newDraft(discretion))) !== "";
  const composer = useRef<ComposerHandle>(null);
  const now = new Date();
  const hello = greeting(now.getHours());

  return (
    <LocalOnly value={discretion.private}>
      <Column>
        <title>{t("Kith")}</title>
        <header className={css.greeting}>
          <Orb size={60} mood="resting" />
          <div>
            <h1>{name ? t("{{hello}}, {{name}}", { hello, name }) : hello}</h1>
            <p>
              {now.toLocaleDateString(undefined, {
                weekday: "long",
                day: "numeric",
                month: "long",
              })}
              <ModelBadge />
            </p>
          </div>
        </header>
        <div className="stack">
          <Start ref={composer} placeholder={t("Ask, plan or just talk")} />
          <div className={`cluster ${css.starters}`} inert={drafted}>
            {STARTERS.map(({ icon: Icon, label, text }) => (
              <Button key={label} onClick={() => composer.current?.insert(text)}>
                <Icon aria-hidden />
                {label}
              </Button>
            ))}
          </div>
        </div>
        <Slot name="home" />
      </Column>
    </LocalOnly>
  );
}

interface StartProps {
  project?: string;
  placeholder: string;
  ref?: Ref<ComposerHandle>;
}

/** The box that starts a conversation, with the choice of what kind. */
export function Start({ project, ...box }: StartProps) {
  return (
    <>
      <Composer {...box} discretion={useDiscretion()} extra={{ project }} />
      <DiscretionChoice project={project} />
    </>
  );
}
