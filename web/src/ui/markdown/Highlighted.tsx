// Syntax colours. The grammars are large, so this loads with the first block of code.
import { toJsxRuntime } from "hast-util-to-jsx-runtime";
import { common, createLowlight } from "lowlight";
import { useDeferredValue, useMemo } from "react";
import { Fragment, jsx, jsxs } from "react/jsx-runtime";

const lowlight = createLowlight(common);
const LONGEST = 20_000; // characters; colouring more on every new word would stall the page

export default function Highlighted({ code, language }: { code: string; language: string }) {
  const settled = useDeferredValue(code);
  return useMemo(() => {
    if (settled.length > LONGEST || !lowlight.registered(language)) return settled;
    return toJsxRuntime(lowlight.highlight(language, settled), { Fragment, jsx, jsxs });
  }, [settled, language]);
}
