// The model as other pages show it: the badge, the side panel's part, and the first welcome.
import { Globe, Lock } from "lucide-react";
import { lazy } from "react";
import { Link } from "wouter";
import { Boundary } from "@/ui/Boundary";
import { Card, Section } from "@/ui/Card";
import { Loading } from "@/ui/States";
import { t } from "@/ui/text";
import css from "./Models.module.css";
import { placeOf, useModels } from "./useModels";

const Offer = lazy(() => import("./Offer"));

export const NO_TOOLS = t(
  "This model can't use tools, so it won't open or change files by itself. It can still answer from a file that you attach with @.",
);

export function ModelBadge() {
  const { active } = useModels();
  if (!active) return null;
  return (
    <Link href="/settings/models" className={css.badge} title={active.label}>
      {active.local ? <Lock aria-hidden /> : <Globe aria-hidden />}
      <span className="one-line">{placeOf(active)}</span>
    </Link>
  );
}

export function ModelInUse() {
  const { data, active } = useModels();
  if (!data) return null;
  return (
    <Section title={t("Model")}>
      <Link href="/settings/models" className={css.model}>
        {active?.label ?? t("Choose a model")}
        {active && <span className="hint">{placeOf(active)}</span>}
      </Link>
      {active?.tools === false && <p className="hint">{NO_TOOLS}</p>}
    </Section>
  );
}

/** Offers a model while there is none, and after that says only what would surprise. */
export function ModelWelcome({ about }: { about?: string }) {
  const { data, active } = useModels();
  if (!data) return null;
  if (active) {
    const surprises = [data.note, active.tools === false && NO_TOOLS].filter(Boolean);
    return surprises.length > 0 && <p className="hint">{surprises.join(" ")}</p>;
  }
  return (
    <Card tone="accent" className={css.welcome}>
      <div>
        <h2>{t("First, a model to think with")}</h2>
        <p>{about ?? t("Download one once, and what you say never has to leave this computer.")}</p>
      </div>
      <Boundary waiting={<Loading />}>
        <Offer first />
      </Boundary>
    </Card>
  );
}
