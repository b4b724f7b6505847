// The model as other pages show it: the badge, the side panel's part, and the first welcome.
import { ChevronDown, Cpu, Globe, X } from "lucide-react";
import { lazy, use, useState } from "react";
import { Link } from "wouter";
import { api } from "@/app/api";
import { Boundary } from "@/ui/Boundary";
import { IconButton } from "@/ui/Button";
import { Card, Section } from "@/ui/Card";
import { Loading, Problem } from "@/ui/States";
import { t } from "@/ui/text";
import css from "./Models.module.css";
import { LocalOnly, placeOf, useLastReply, useModels } from "./useModels";

const Offer = lazy(() => import("./Offer"));
const Switcher = lazy(() => import("./Switcher"));

export const NO_TOOLS = t(
  "This model can't use tools, so it won't open or change files by itself. It can still answer from a file that you attach with @.",
);

export function ModelBadge() {
  const { active } = useModels();
  const lastReply = useLastReply();
  const [switching, setSwitching] = useState(false);
  if (!active) return null;
  return (
    <span className={css.where}>
      <span className={css.badge} data-pending={active.consent_pending}>
        <Link href="/settings/models">
          {active.local ? <Cpu aria-hidden /> : <Globe aria-hidden />}
          <span className="one-line">{active.local ? t("Local model") : placeOf(active)}</span>
        </Link>
        <button
          type="button"
          aria-label={t("Switch model from {{label}}", { label: active.label })}
          onClick={() => setSwitching(true)}
        >
          <span className="one-line">{active.label}</span>
          <ChevronDown aria-hidden />
        </button>
      </span>
      {lastReply && <small className="one-line">{lastReply}</small>}
      {switching && (
        <Boundary>
          <Switcher onClose={() => setSwitching(false)} />
        </Boundary>
      )}
    </span>
  );
}

export function ModelInUse() {
  const { data, active, fallbacks } = useModels();
  const lastReply = useLastReply();
  if (!data) return null;
  const next = fallbacks.map(({ label, place }) => (place ? `${label} (${place})` : label));
  return (
    <Section title={t("Model")}>
      <Link href="/settings/models" className={css.model}>
        {active?.label ?? t("Choose a model")}
        {active && <span className="hint">{placeOf(active)}</span>}
      </Link>
      {lastReply && <p className="hint">{lastReply}</p>}
      {next.length > 0 && (
        <p className="hint">{t("If it fails: {{models}}", { models: next.join(", ") })}</p>
      )}
      {active && <Caveat />}
    </Section>
  );
}

/** What would surprise about the model in use. A note on the starter covers its lack of tools. */
function Caveat() {
  const { data, active } = useModels();
  return (
    <>
      <DownloadNote />
      {active?.tools === false && !data?.note && <p className="hint">{NO_TOOLS}</p>}
    </>
  );
}

/** How the last download ended, if there is something to know, until it is put away. */
export function DownloadNote() {
  const { data } = useModels();
  const dismiss = api.useMutation("delete", "/api/models/fetch");
  if (!data || data.fetching || !(data.error || data.note)) return null;
  return (
    <div className={css.note}>
      {data.error ? <Problem error={data.error} /> : <p className="hint">{data.note}</p>}
      <IconButton icon={X} label={t("Dismiss")} onClick={() => dismiss.mutate({})} />
    </div>
  );
}

/** Offers a model while there is none, and after that says only what would surprise. */
export function ModelWelcome({ about }: { about?: string }) {
  const { data, active } = useModels();
  const localOnly = use(LocalOnly);
  if (!data) return null;
  if (active) return <Caveat />;
  return (
    <Card tone="accent" className={css.welcome}>
      <div>
        <h2>
          {localOnly
            ? t("Private needs a model on this computer")
            : t("First, a model to think with")}
        </h2>
        <p>{about ?? t("Download it once, and what you say never has to leave this computer.")}</p>
      </div>
      <Boundary waiting={<Loading />}>
        <Offer first />
      </Boundary>
    </Card>
  );
}
