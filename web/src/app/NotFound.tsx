// The page for an address that leads nowhere.
import { Link } from "wouter";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/States";
import { t } from "@/ui/text";

export function NotFound({ about = t("There is no page at this address.") }: { about?: string }) {
  return (
    <Page title={t("Not found")}>
      <Empty title={t("Nothing here")} about={about}>
        <Link href="/" className="button">
          {t("Start a conversation")}
        </Link>
      </Empty>
    </Page>
  );
}
