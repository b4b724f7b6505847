// The outside text that a standing yes covers. Text from anywhere else makes Kith ask again.
import type { Schemas } from "@/app/api";
import { Exact } from "@/ui/Exact";
import { t } from "@/ui/text";

export function GrantSources({ grant }: { grant: Schemas["Grant"] }) {
  if (grant.sources.length === 0) return null;
  const sources = grant.sources.join(", ");
  return (
    <p>
      <Exact text={t("Even after reading outside text from {{sources}}", { sources })} />
    </p>
  );
}
