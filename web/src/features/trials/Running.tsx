// How far a test or a comparison is, and the way to stop it.
import { api } from "@/app/api";
import { Bar } from "@/ui/Bar";
import { Button } from "@/ui/Button";
import { Spinner } from "@/ui/States";
import { t } from "@/ui/text";
import css from "./Trials.module.css";

export function Running({ done, total }: { done: number; total: number }) {
  const stop = api.useMutation("post", "/api/trials/stop");
  const words = t("{{done}} of {{total}} answered", { done, total });
  return (
    <div className={css.running}>
      <p className="aside">
        <Spinner />
        {words}
      </p>
      <Bar aria-label={words} value={done} max={total} />
      <Button onClick={() => stop.mutate({})}>{t("Stop")}</Button>
    </div>
  );
}
