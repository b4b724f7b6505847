// The chat's parts of the side panel: Kith's presence, and the files that it has touched.
import { FilePen, FileText } from "lucide-react";
import { use } from "react";
import { Section } from "@/ui/Card";
import { Exact } from "@/ui/Exact";
import { type Mood, Orb } from "@/ui/Orb";
import { t } from "@/ui/text";
import css from "./Panel.module.css";
import { type Activity, activityOf, type Step } from "./thread";
import { CurrentThread } from "./useThread";

export const ACTIVITIES: Record<Activity, { words: string; mood: Mood }> = {
  idle: { words: t("Here when you need me"), mood: "resting" },
  thinking: { words: t("Thinking"), mood: "thinking" },
  working: { words: t("Working on it"), mood: "thinking" },
  writing: { words: t("Writing"), mood: "speaking" },
  waiting: { words: t("Waiting for your answer"), mood: "waiting" },
};

export function Presence() {
  const { words, mood } = ACTIVITIES[activityOf(use(CurrentThread))];
  return (
    <div className={css.presence}>
      <Orb size={92} mood={mood} />
      <p className={css.name}>{t("Kith")}</p>
      <p className={css.state} data-mood={mood}>
        {words}
      </p>
    </div>
  );
}

function filesChanged({ card }: Step): string[] {
  if (card?.kind === "diff") return [card.path];
  const changes = card?.kind === "command" ? card.changes : card;
  return changes?.kind === "changes" ? changes.files.map(({ path, to }) => to ?? path) : [];
}

export function FilesUsed() {
  const changed = new Map<string, boolean>();
  for (const entry of use(CurrentThread).entries) {
    if (entry.kind !== "step" || entry.status !== "done" || entry.undone) continue;
    const { path } = entry.arguments;
    if (entry.tool === "read_file" && typeof path === "string")
      changed.set(path, !!changed.get(path));
    for (const written of filesChanged(entry)) changed.set(written, true);
  }

  return (
    <Section title={t("Files")}>
      {changed.size === 0 ? (
        <p className="hint">{t("None yet. Type @ in a message to attach one.")}</p>
      ) : (
        <ul className={css.files}>
          {[...changed].map(([path, written]) => (
            <li key={path}>
              {written ? <FilePen aria-hidden /> : <FileText aria-hidden />}
              <span className="one-line" title={path}>
                <Exact text={path} />
              </span>
              <small>{written ? t("changed") : t("read")}</small>
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
