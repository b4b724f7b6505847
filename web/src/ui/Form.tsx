// Form parts: a form that stays on the page, labelled fields, a switch and a row of choices.
import * as Radix from "@radix-ui/react-switch";
import { type ComponentProps, type ReactNode, useId } from "react";
import css from "./Form.module.css";

export function Form({ onSubmit, children }: { onSubmit(): void; children: ReactNode }) {
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}

interface FieldProps extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  hint?: string;
  /** Turns the field into a drop-down list. */
  options?: string[];
  onChange(value: string): void;
}

export function Field({ label, hint, options, value, onChange, ...rest }: FieldProps) {
  const id = useId();
  const control = {
    id,
    value,
    className: "input",
    "aria-describedby": hint && `${id}-hint`,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  return (
    <div className={css.field}>
      <label htmlFor={id}>{label}</label>
      {options ? (
        <select {...control}>
          {options.map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      ) : (
        <input autoComplete="off" spellCheck={false} {...control} {...rest} />
      )}
      {hint && (
        <p className="hint" id={`${id}-hint`}>
          {hint}
        </p>
      )}
    </div>
  );
}

export function Switch(props: Radix.SwitchProps) {
  return (
    <Radix.Root className={css.switch} {...props}>
      <Radix.Thumb />
    </Radix.Root>
  );
}

interface CheckProps {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Checkbox({ label, checked, onChange }: CheckProps) {
  return (
    <label className={css.check}>
      <input type="checkbox" checked={checked} onChange={() => onChange(!checked)} />
      {label}
    </label>
  );
}

interface ChoicesProps<T> {
  label: string;
  choices: { value: T; label: string }[];
  value: T;
  onChange(value: T): void;
}

export function Choices<T>({ label, choices, value, onChange }: ChoicesProps<T>) {
  const name = useId();
  return (
    <div className={css.choices} role="radiogroup" aria-label={label}>
      {choices.map((choice) => (
        <label key={choice.label}>
          <input
            type="radio"
            name={name}
            checked={choice.value === value}
            onChange={() => onChange(choice.value)}
          />
          {choice.label}
        </label>
      ))}
    </div>
  );
}

/** For a Field whose secret the browser must neither fill in nor offer to save. */
export const UNSAVED = { type: "password", autoComplete: "one-time-code" };
