// A command that is running or has run: its output, how it ended, and the files that it changed.
import { Check, CircleAlert, CircleSlash } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { api } from "@/app/api";
import { Card } from "@/ui/Card";
import { Exact } from "@/ui/Exact";
import { facts } from "@/ui/format";
import { Spinner } from "@/ui/States";
import { t } from "@/ui/text";
import { Box } from "./Box";
import { ChangedFiles } from "./ChangedFiles";
import { type Command, LANGUAGES, PLACES } from "./Command";
import css from "./Command.module.css";
import { StopButton } from "./StopButton";

interface Props {
  /** Its step's. */
  id: number;
  card: Command;
  /** More for its heading, such as Undo. */
  children?: ReactNode;
}

export default function CommandCard({ id, card, children }: Props) {
  const job = api.useQuery(
    "get",
    "/api/commands/{id}",
    { params: { path: { id } } },
    { enabled: card.state === "running", gcTime: 0 },
  );
  const live = (card.state === "running" && job.data?.card) || card;
  const running = live.state === "running";
  const output = live.output;
  const { icon, words } = running ? RUNNING : ending(live);

  return (
    <Card className={css.card} role="group" aria-label={t("Command")}>
      <div className={css.head}>
        {icon}
        <p>
          <strong>{words}</strong>
          <span>{facts(LANGUAGES[card.language], PLACES[card.where].name)}</span>
        </p>
        {running && <StopButton job={id} />}
        {children}
      </div>
      <div className={css.terminal}>
        <Box className={css.text}>
          <Exact text={card.text} lines />
        </Box>
        {output.trim() && <Output text={output.trimEnd()} />}
      </div>
      {live.note && <p>{live.note}</p>}
      {card.changes && <ChangedFiles changes={card.changes} />}
    </Card>
  );
}

const RUNNING = { icon: <Spinner />, words: t("Running") };

function ending({ exit_code: code }: Command) {
  if (code === 0) return { icon: <Check className={css.good} aria-hidden />, words: t("Finished") };
  if (code !== null) {
    const words = t("Failed with exit code {{code}}", { code });
    return { icon: <CircleAlert className={css.bad} aria-hidden />, words };
  }
  return { icon: <CircleSlash aria-hidden />, words: t("Stopped") };
}

/** Follows its own end, until the person scrolls up. */
function Output({ text }: { text: string }) {
  const box = useRef<HTMLDivElement>(null);
  const following = useRef(true);

  useLayoutEffect(() => {
    if (text && following.current) box.current?.scrollTo(0, box.current.scrollHeight);
  }, [text]);

  return (
    <Box
      ref={box}
      className={css.output}
      role="group"
      aria-label={t("Output")}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        following.current = scrollHeight - scrollTop - clientHeight < 8;
      }}
    >
      {text}
    </Box>
  );
}
