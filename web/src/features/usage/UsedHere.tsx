// The side panel's line on what this conversation has used.
import { use, useEffect } from "react";
import { Link } from "wouter";
import { api, refresh } from "@/app/api";
import { CurrentThread } from "@/features/chat/useThread";
import { Section } from "@/ui/Card";
import { facts } from "@/ui/format";
import { costOf, tokensOf } from "@/ui/spent";
import { t } from "@/ui/text";

export function UsedHere() {
  const last = use(CurrentThread).entries.findLast((entry) => "usage" in entry && entry.usage);
  return last && <Used conversation={last.conversation} upTo={last.id} />;
}

/** The server adds it up, since the screen holds neither old turns nor other versions. */
function Used({ conversation, upTo }: { conversation: string; upTo: number }) {
  const { data } = api.useQuery("get", "/api/usage/conversations/{conversation}", {
    params: { path: { conversation } },
  });
  useEffect(() => {
    if (upTo) void refresh("usage");
  }, [upTo]);

  if (!data) return null;
  return (
    <Section title={t("Used here")}>
      <Link href="/settings/usage" className="hint" title={t("Usage and costs")}>
        {facts(tokensOf(data), costOf(data))}
      </Link>
    </Section>
  );
}
