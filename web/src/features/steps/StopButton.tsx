// Stops a running command.
import { api, INLINE } from "@/app/api";
import { Button } from "@/ui/Button";
import { toast } from "@/ui/Toasts";
import { t } from "@/ui/text";

export function StopButton({ job }: { job: number }) {
  const stop = api.useMutation("post", "/api/commands/{id}/stop", {
    ...INLINE,
    onError(error) {
      // 404: it ended by itself just now.
      if (error.status !== 404) toast({ text: error.message, bad: true });
    },
  });
  return (
    <Button
      aria-label={t("Stop the command")}
      disabled={stop.isPending}
      onClick={() => stop.mutate({ params: { path: { id: job } } })}
    >
      {t("Stop")}
    </Button>
  );
}
