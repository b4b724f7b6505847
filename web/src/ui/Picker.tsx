// A dialog with a search box over groups of results, worked by keyboard. The caller filters.
import { Command } from "cmdk";
import { type LucideIcon, Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Dialog } from "./Dialog";
import css from "./Picker.module.css";

export interface Result {
  id: string;
  icon: LucideIcon;
  label: string;
  aside?: string;
  detail?: ReactNode;
  run(): void;
}

interface Props {
  title: string;
  placeholder: string;
  query: string;
  groups: { heading: string; results: Result[] }[];
  /** Shown under the results: that there are none, say, or why the search failed. */
  note?: string | false;
  onQuery(query: string): void;
  onClose(): void;
}

export function Picker({ title, placeholder, query, groups, note, onQuery, onClose }: Props) {
  const [marked, setMarked] = useState("");
  const filled = groups.filter((group) => group.results.length > 0);
  const ids = filled.flatMap((group) => group.results.map((result) => result.id));

  function choose(result: Result) {
    onClose();
    result.run();
  }

  return (
    <Dialog title={title} onClose={onClose} bare>
      <Command
        label={title}
        shouldFilter={false}
        vimBindings={false}
        loop
        // Results arrive late, and Enter should take the first of them.
        value={ids.includes(marked) ? marked : (ids[0] ?? "")}
        onValueChange={setMarked}
      >
        <div className={css.box}>
          <Search aria-hidden />
          <Command.Input placeholder={placeholder} value={query} onValueChange={onQuery} />
        </div>
        <Command.List className={css.list} label={title} hidden={ids.length === 0}>
          {filled.map(({ heading, results }) => (
            <Command.Group key={heading} heading={<span className="eyebrow">{heading}</span>}>
              {results.map((result) => (
                <Command.Item key={result.id} value={result.id} onSelect={() => choose(result)}>
                  <result.icon aria-hidden />
                  <span className="one-line">{result.label}</span>
                  <span className="hint">{result.aside}</span>
                  {result.detail && <span className={css.detail}>{result.detail}</span>}
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
        <div role="status">{note && <p className={css.note}>{note}</p>}</div>
      </Command>
    </Dialog>
  );
}
