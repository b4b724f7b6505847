// The three approval modes, side by side.
import { useId } from "react";
import type { Schemas } from "@/app/api";
import { useSave } from "@/features/settings";
import { Section } from "@/ui/Card";
import { Problem } from "@/ui/States";
import { t } from "@/ui/text";
import css from "./Tools.module.css";

const MEANINGS: Record<string, string> = {
  ask: t("Kith reads and searches freely, and asks before it changes a file or runs anything."),
  edits: t("It also changes workspace files and uses the sandbox by itself. You can undo both."),
  auto: t("It also uses connected devices and services by itself."),
};

export function Modes({ setting }: { setting: Schemas["SettingRow"] }) {
  const id = useId();
  const { save, change } = useSave(setting);
  const mode = save.isPending ? (save.variables ?? setting.default) : setting.value;
  return (
    <Section title={t(setting.title)} about={t(setting.description)}>
      <div className={css.modes} role="radiogroup" aria-label={t(setting.title)}>
        {setting.choices.map(({ value, label }) => (
          <label key={value}>
            <input type="radio" name={id} checked={value === mode} onChange={() => change(value)} />
            <strong>{t(label)}</strong>
            <span className="hint">{MEANINGS[value]}</span>
          </label>
        ))}
      </div>
      <Problem error={save.error?.message || setting.problem} />
    </Section>
  );
}
