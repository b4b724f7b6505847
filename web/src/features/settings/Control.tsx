// The control for each kind of setting.
import { useEffect, useState } from "react";
import type { Schemas } from "@/app/api";
import { Choices, Switch, UNSAVED } from "@/ui/Form";
import { t } from "@/ui/text";
import { useUnsaved } from "@/ui/useUnsaved";
import css from "./Settings.module.css";

export type Setting = Schemas["SettingRow"];

interface Props {
  setting: Setting;
  value: Setting["value"];
  aria: { "aria-label": string; "aria-describedby": string; "aria-invalid": boolean };
  /** What was typed is done with, so the box goes back to what is stored. */
  revert: boolean;
  onChange(value: Setting["value"], closing?: boolean): void;
}

const SIDE_BY_SIDE = 32; // characters in all the labels together

export function Control(props: Props) {
  const { setting, value, aria, onChange } = props;
  switch (setting.kind) {
    case "switch":
      return <Switch {...aria} checked={value === true} onCheckedChange={onChange} />;
    case "choice": {
      const choices = setting.choices.map((choice) => ({ ...choice, label: t(choice.label) }));
      if (choices.map(({ label }) => label).join("").length > SIDE_BY_SIDE) {
        return <DropDown {...props} choices={choices} />;
      }
      return (
        <Choices label={aria["aria-label"]} choices={choices} value={value} onChange={onChange} />
      );
    }
    case "timezone": {
      const zones = new Set([
        setting.default,
        setting.value,
        ...Intl.supportedValuesOf("timeZone").map(respelt).sort(),
      ]);
      const choices = [...zones].map((zone) => ({
        value: String(zone ?? ""),
        label: zone ? String(zone).replaceAll("_", " ") : t("Same as Kith's computer"),
      }));
      return <DropDown {...props} choices={choices} />;
    }
    default:
      return <Typed {...props} />;
  }
}

function DropDown({ choices, value, aria, onChange }: Props & Pick<Setting, "choices">) {
  return (
    <select
      {...aria}
      className={`input ${css.control}`}
      value={String(value ?? "")}
      onChange={(event) => onChange(event.target.value)}
    >
      {choices.map((choice) => (
        <option key={choice.label} value={choice.value}>
          {choice.label}
        </option>
      ))}
    </select>
  );
}

/** Saves on Enter or on leaving the box or page: half a folder's name must never take effect. */
function Typed({ setting, aria, revert, onChange }: Props) {
  const stored = [setting.value ?? ""].flat().join("\n");
  const [text, setText] = useState(stored);
  const unsaved = useUnsaved((closing) => text !== stored && save(closing));
  useEffect(() => {
    if (!unsaved.current) setText(stored); // it changed elsewhere, or by Undo
  }, [stored, unsaved]);
  useEffect(() => {
    if (revert) setText(stored);
  }, [revert, stored]);

  function save(closing = false) {
    unsaved.current = false;
    const lines = text.split("\n").map((line) => line.trim());
    if (setting.kind === "list") onChange(lines.filter(Boolean), closing);
    else onChange(setting.kind === "number" ? numberIn(text.trim()) : text.trim(), closing);
  }

  const field = {
    ...aria,
    className: `input ${css.control}`,
    value: text,
    spellCheck: false,
    onChange: (event: { target: { value: string } }) => {
      unsaved.current = true;
      setText(event.target.value);
    },
    onBlur() {
      if (text !== stored || aria["aria-invalid"]) save();
      unsaved.current = false;
    },
  };
  if (setting.kind === "list") {
    return <textarea {...field} rows={2} placeholder={t("One on each line")} />;
  }
  const held = setting.chosen ? t("Saved. Type to replace it") : t("Not set");
  return (
    <input
      {...field}
      {...(setting.kind === "secret" && { ...UNSAVED, placeholder: held })}
      inputMode={setting.kind === "number" ? "decimal" : undefined}
      onKeyDown={(event) => event.key === "Enter" && save()}
    />
  );
}

/**
 * Some phones offer only a comma for decimals. "1,000" could be either, so like anything else that
 * is not a number it goes as typed, and the server says what is wrong with it.
 */
function numberIn(text: string): number | string {
  return /^-?(\d+|\d*(\.\d+|,\d\d?))$/.test(text) ? +text.replace(",", ".") : text;
}

// Some browsers still list these cities under names that they no longer have.
const RESPELT: Record<string, string> = {
  "Asia/Calcutta": "Asia/Kolkata",
  "Asia/Katmandu": "Asia/Kathmandu",
  "Asia/Rangoon": "Asia/Yangon",
  "Asia/Saigon": "Asia/Ho_Chi_Minh",
  "Europe/Kiev": "Europe/Kyiv",
};

const respelt = (zone: string) => RESPELT[zone] ?? zone;
