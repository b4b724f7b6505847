// A command before it runs: all of its text, where it would run, and the model's own reason.
import { Folder, Quote, ShieldAlert, ShieldCheck } from "lucide-react";
import { Link } from "wouter";
import type { Schemas } from "@/app/api";
import { Exact } from "@/ui/Exact";
import { facts } from "@/ui/format";
import { t } from "@/ui/text";
import { Box } from "./Box";
import css from "./Command.module.css";

export type Command = Schemas["Command"];

export const PLACES: Record<Command["where"], { name: string; about?: string; safe?: true }> = {
  sandbox: {
    name: t("In the sandbox"),
    about: t("It has your workspace, and no network."),
    safe: true,
  },
  throwaway: {
    name: t("In a throwaway sandbox"),
    about: t("It has none of your files, and no network."),
    safe: true,
  },
  host: { name: t("Outside the sandbox"), about: t("It runs as you.") },
  no_sandbox: { name: t("No sandbox on this computer") },
  sudo: { name: t("As administrator"), about: t("It can change anything on this computer.") },
};

export const LANGUAGES = { shell: undefined, python: t("Python"), node: t("Node") };

export function ProposedCommand({ command }: { command: Command }) {
  const { text, language, where, folder, why } = command;
  const { name, about, safe } = PLACES[where];
  const lines = text.replace(/\n$/, "").split("\n").length;
  const extent = facts(
    LANGUAGES[language],
    lines > 1 && t("{{lines}} lines", { lines: lines.toLocaleString() }),
    text.length > 200 && t("{{length}} characters", { length: text.length.toLocaleString() }),
  );

  return (
    <>
      <div>
        <Box whole className={css.text}>
          <Exact text={text} lines />
        </Box>
        {extent && <p className={css.extent}>{extent}</p>}
      </div>
      <ul className={css.facts}>
        <li className="aside" data-safe={!!safe}>
          {safe ? <ShieldCheck aria-hidden /> : <ShieldAlert aria-hidden />}
          <span>
            <strong>{name}</strong>
            {about ?? (
              <Link className="link" href="/settings/health">
                {t("Health says how to get one.")}
              </Link>
            )}
          </span>
        </li>
        {folder && (
          <li className="aside">
            <Folder aria-hidden />
            <span className="unseen">{t("In the folder")}</span>
            <Exact text={folder} />
          </li>
        )}
        {why && (
          <li className="aside">
            <Quote aria-hidden />
            <span>
              {t("The model's own reason, unchecked: ")}
              <q>
                <Exact text={why} />
              </q>
            </span>
          </li>
        )}
      </ul>
    </>
  );
}
