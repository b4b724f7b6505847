// Markdown as React elements. No HTML is ever built from the text, so none can be injected.
import { Image } from "lucide-react";
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { createElement, Fragment, memo, type ReactNode } from "react";
import { Boundary } from "../Boundary";
import { t } from "../text";
import { CodeBlock } from "./CodeBlock";
import { Link } from "./Link";
import css from "./Markdown.module.css";

export const Markdown = memo(({ text }: { text: string }) => (
  <div className={css.prose}>
    {/* Text nested thousands deep overflows the parser's stack. */}
    <Boundary broken={<p className={css.plain}>{text}</p>}>
      <Blocks text={text} />
    </Boundary>
  </div>
));

function Blocks({ text }: { text: string }) {
  const blocks = Lexer.lex(text, { gfm: true, breaks: true });
  const links = Object.keys(blocks.links).length;
  return blocks.map((token, index) => <Block key={index} token={token} links={links} />);
}

/** While a reply streams, only its last block is drawn again, unless a link gets defined. */
const Block = memo(
  ({ token }: { token: Token; links: number }) => draw(token as MarkedToken),
  (before, after) => before.token.raw === after.token.raw && before.links === after.links,
);

function each<T>(items: T[], drawOne: (item: T) => ReactNode): ReactNode {
  return items.map((item, index) => <Fragment key={index}>{drawOne(item)}</Fragment>);
}

function inside({ tokens = [] }: { tokens?: Token[] }): ReactNode {
  return each(tokens as MarkedToken[], draw);
}

function draw(token: MarkedToken): ReactNode {
  switch (token.type) {
    case "paragraph":
      return <p>{inside(token)}</p>;
    case "heading":
      // One level, under the page's own title, whichever levels the model skips.
      return <h2 data-depth={token.depth}>{inside(token)}</h2>;
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return createElement(token.type, null, inside(token));
    case "hr":
    case "br":
      return createElement(token.type);
    case "list": {
      // An answer such as "42." would otherwise be a list with nothing in it.
      if (/^\d+[.)]$/.test(token.raw.trim())) return <p>{token.raw.trim()}</p>;
      const items = each(token.items, draw);
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case "list_item":
      return <li data-task={token.task || undefined}>{inside(token)}</li>;
    case "checkbox":
      return <input type="checkbox" checked={token.checked} aria-label={t("Done")} disabled />;
    case "table":
      return table(token);
    case "code":
      return <CodeBlock code={token.text} language={token.lang?.split(/\s/)[0]} />;
    case "codespan":
      return <code>{token.text}</code>;
    case "link":
      return (
        <Link href={token.autolink ? token.href : decode(token.href)} words={token.text}>
          {token.autolink ? token.text : inside(token)}
        </Link>
      );
    case "image":
      // Loading it would tell its host what the address holds, with no click.
      return (
        <Link href={decode(token.href)} words={token.text}>
          <Image aria-hidden />
          {decode(token.text) || t("Image")}
        </Link>
      );
    case "text":
      return token.tokens ? inside(token) : decode(token.text);
    case "escape":
      return token.text;
    case "html":
      if (/^<br\s*\/?>$/i.test(token.raw)) return <br />; // a table cell's only line break
      return token.block ? <p className={css.plain}>{token.raw.trimEnd()}</p> : token.raw;
    case "space":
    case "def":
      return null;
  }
}

function table({ header, rows }: Tokens.Table): ReactNode {
  const cell = (token: Tokens.TableCell) =>
    createElement(
      token.header && token.text ? "th" : "td",
      { "data-align": token.align },
      inside(token),
    );
  const row = (cells: Tokens.TableCell[]) => <tr>{each(cells, cell)}</tr>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard
    <div className={css.table} tabIndex={0}>
      <table>
        {header.some(({ text }) => text) && <thead>{row(header)}</thead>}
        <tbody>{each(rows, row)}</tbody>
      </table>
    </div>
  );
}

/** Turns references such as &amp; into their characters. */
function decode(text: string): string {
  return text.replace(
    /&#?\w+;/g,
    (name) => new DOMParser().parseFromString(`<body>${name}`, "text/html").body.textContent,
  );
}
