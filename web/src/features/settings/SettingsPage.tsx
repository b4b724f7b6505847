// The frame of Settings: a tab for each section that the features add.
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
  if (!section) return <Redirect to="/settings/general" replace />;
  if (!current) return <NotFound />;

  return (
    <Page title={t("Settings")}>
      <nav className={css.sections} aria-label={t("Settings")}>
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
