// A thin bar that shows how much of something is done, or used.
import type { ComponentProps } from "react";
import css from "./Bar.module.css";

export function Bar(props: ComponentProps<"progress">) {
  return <progress className={css.bar} {...props} />;
}
