// The frame of Settings: a tab for each section that the features add.
import { useEffect, useRef } from "react";
import { Redirect, useParams } from "wouter";
import { useParts } from "@/app/feature";
import { NotFound } from "@/app/NotFound";
import { Boundary } from "@/ui/Boundary";
import { NavLink } from "@/ui/NavLink";
import { Page } from "@/ui/Page";
import { Loading } from "@/ui/States";
import { t } from "@/ui/text";
import css from "./Settings.module.css";

export default function SettingsPage() {
  const { section } = useParams<{ section?: string }>();
  const sections = useParts("settings");
  const current = sections.find(({ name }) => name === section);
  const tabs = useRef<HTMLElement>(null);
  useEffect(() => {
    // On a phone the row scrolls sideways. scrollIntoView would also undo the jump to a setting.
    const tab = current && tabs.current?.querySelector<HTMLElement>("[aria-current]");
    if (tab) tabs.current?.scrollTo({ left: tab.offsetLeft + (tab.offsetWidth - innerWidth) / 2 });
  }, [current]);

  if (!section) return <Redirect to="/settings/general" replace />;
  if (!current) return <NotFound />;

  return (
    <Page title={t("Settings")}>
      <nav ref={tabs} className={css.sections} aria-label={t("Settings")}>
        {sections.map(({ name, label }) => (
          <NavLink key={name} to={`/settings/${name}`} className={css.section}>
            {label}
          </NavLink>
        ))}
      </nav>
      <Boundary key={section} waiting={<Loading />}>
        <current.Content />
      </Boundary>
    </Page>
  );
}
