// The buttons under a reply: copy it, have it answered again, or see how it came about.
import { ArrowLeftRight, ListTree, RefreshCw } from "lucide-react";
import { lazy, useState } from "react";
import { Link } from "wouter";
import { Boundary } from "@/ui/Boundary";
import { IconButton } from "@/ui/Button";
import { CopyButton } from "@/ui/CopyButton";
import { t } from "@/ui/text";
import css from "./Turn.module.css";
import type { Entry } from "./thread";
import { useNewVersion } from "./useSay";

const OtherModel = lazy(() => import("./OtherModel"));

export function TurnButtons({ entries, own }: { entries: Entry[]; own: boolean }) {
  const turn = entries[0]?.turn ?? 0;
  const version = useNewVersion(turn);
  const [choosing, setChoosing] = useState(false);
  const said = entries.flatMap((entry) => (entry.kind === "reply" && entry.text.trim()) || []);
  return (
    <div className={css.buttons}>
      {said.length > 0 && <CopyButton text={said.join("\n\n")} label={t("Copy reply")} />}
      {own && (
        <>
          <IconButton icon={RefreshCw} label={t("Regenerate")} onClick={() => version.run()} />
          <IconButton
            icon={ArrowLeftRight}
            label={t("Regenerate with another model")}
            onClick={() => setChoosing(true)}
          />
        </>
      )}
      <Link
        href={`/runs/${turn}`}
        className="button quiet icon"
        aria-label={t("Show the run")}
        title={t("Show the run")}
      >
        <ListTree aria-hidden />
      </Link>
      {choosing && (
        <Boundary>
          <OtherModel
            answered={entries.findLast((entry) => entry.kind === "reply")?.model}
            onChoose={(model) => version.run({ model })}
            onClose={() => setChoosing(false)}
          />
        </Boundary>
      )}
    </div>
  );
}
