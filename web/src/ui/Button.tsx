// Buttons. `primary` is for the one thing on a page that needs the person.
import type { LucideIcon } from "lucide-react";
import type { ComponentProps, MouseEvent } from "react";

interface Props extends ComponentProps<"button"> {
  look?: "primary" | "quiet" | "danger";
  /** Each of several quick clicks counts, as for stepping through versions. */
  repeats?: boolean;
}

export function Button({ look, repeats, className = "", onClick, ...rest }: Props) {
  // A double click is one wish. Being disabled while pending is not enough: the first click's
  // work may be over by the second, or another button may have come under the pointer.
  function click(event: MouseEvent<HTMLButtonElement>) {
    const toggles = event.currentTarget.matches("[aria-pressed], [aria-expanded]");
    if (event.detail > 1 && !repeats && !toggles)
      event.preventDefault(); // nor is a form sent
    else onClick?.(event);
  }
  return (
    <button
      type="button"
      className={`button ${look ?? ""} ${className}`}
      onClick={click}
      {...rest}
    />
  );
}

interface IconProps extends Props {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ icon: Icon, label, className = "", ...rest }: IconProps) {
  return (
    <Button look="quiet" className={`icon ${className}`} aria-label={label} title={label} {...rest}>
      <Icon aria-hidden />
    </Button>
  );
}
