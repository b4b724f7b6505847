// The chat's parts of the side panel: Kith's presence, and the files that it has touched.
import { FilePen, FileText } from "lucide-react";
import { use } from "react";
import { Section } from "@/ui/Card";
import { Exact } from "@/ui/Exact";
import { type Mood, Orb } from "@/ui/Orb";
import { t } from "@/ui/text";
import css from "./Panel.module.css";
import type { Activity, Step } from "./thread";
import { CurrentThread, useActivity } from "./useThread";

export const ACTIVITIES: Record<Activity, { words: string; mood: Mood }> = {
  idle: { words: t("Here when you need me"), mood: "resting" },
  thinking: { words: t("Thinking"), mood: "thinking" },
  working: { words: t("Working on it"), mood: "thinking" },
  writing: { words: t("Writing"), mood: "speaking" },
  waiting: { words: t("Waiting for your answer"), mood: "waiting" },
};

export function Presence() {
  const { words, mood } = ACTIVITIES[useActivity(use(CurrentThread))];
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

const USES = {
  read: t("read"),
  created: t("new"),
  changed: t("changed"),
  deleted: t("deleted"),
  moved: t("moved"),
};
type Use = [path: string, how: keyof typeof USES];

function filesChanged({ card }: Step): Use[] {
  if (card?.kind === "diff") return [[card.path, card.new_file ? "created" : "changed"]];
  const changes = card?.kind === "command" ? card.changes : card;
  if (changes?.kind !== "changes") return [];
  return changes.files.map(({ path, to, change }) => [to ?? path, change]);
}

export function FilesUsed() {
  const changed = new Map<Use[0], Use[1]>();
  for (const entry of use(CurrentThread).entries) {
    if (entry.kind !== "step" || entry.status !== "done" || entry.undone) continue;
    const { path } = entry.arguments;
    if (entry.tool === "read_file" && typeof path === "string")
      changed.set(path, changed.get(path) ?? "read");
    for (const [written, how] of filesChanged(entry)) changed.set(written, how);
  }

  return (
    <Section title={t("Files")}>
      {changed.size === 0 ? (
        <p className="hint">{t("None yet. Type @ in a message to attach one.")}</p>
      ) : (
        <ul className={css.files}>
          {[...changed].map(([path, how]) => (
            <li key={path}>
              {how === "read" ? <FileText aria-hidden /> : <FilePen aria-hidden />}
              <span className="one-line" title={path}>
                <Exact text={path} />
              </span>
              <small>{USES[how]}</small>
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
