// Buttons. `primary` is for the one thing on a page that needs the person.
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

interface Props extends ComponentProps<"button"> {
  look?: "primary" | "quiet" | "danger";
}

export function Button({ look, className = "", ...rest }: Props) {
  return <button type="button" className={`button ${look ?? ""} ${className}`} {...rest} />;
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
