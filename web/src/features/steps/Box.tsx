// A box of fixed-width text. It scrolls when long, unless all of it must be seen.
import type { ComponentProps } from "react";
import css from "./Evidence.module.css";

export function Box({
  whole,
  className = "",
  ...rest
}: ComponentProps<"div"> & { whole?: boolean }) {
  return (
    // One that scrolls must be within reach of the keyboard.
    <div
      className={`${css.box} ${className}`}
      data-whole={!!whole}
      tabIndex={whole ? undefined : 0}
      {...rest}
    />
  );
}
