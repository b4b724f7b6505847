// A block of code with Copy. It is plain until the highlighter has loaded.
import { lazy } from "react";
import { Boundary } from "../Boundary";
import { CopyButton } from "../CopyButton";
import { t } from "../text";
import css from "./CodeBlock.module.css";

const Highlighted = lazy(() => import("./Highlighted"));

interface Props {
  code: string;
  language?: string;
  /** For text that is there to be copied: what it is. Its lines then wrap. */
  name?: string;
}

export function CodeBlock({ code, language, name }: Props) {
  return (
    <div className={css.block} data-wrap={!!name}>
      <div className={css.head}>
        <span className="one-line">{name ?? (language || t("Text"))}</span>
        <CopyButton text={code} label={name ? t("Copy: {{name}}", { name }) : t("Copy code")} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long lines must scroll by keyboard */}
      <pre tabIndex={0}>
        <code>
          <Boundary waiting={code} broken={code}>
            {language ? <Highlighted code={code} language={language} /> : code}
          </Boundary>
        </code>
      </pre>
    </div>
  );
}
