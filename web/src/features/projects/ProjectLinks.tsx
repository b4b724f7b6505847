// The sidebar's list of projects.
import { Folder, FolderCode, Plus } from "lucide-react";
import { navigate } from "wouter/use-browser-location";
import { api, type Schemas } from "@/app/api";
import { Section } from "@/ui/Card";
import { NavLink } from "@/ui/NavLink";
import { t } from "@/ui/text";
import css from "./Projects.module.css";

const IN_SIDEBAR = 8;

export const iconOf = (project: Schemas["Project"]) => (project.coding ? FolderCode : Folder);

export function ProjectLinks() {
  const { data } = api.useQuery("get", "/api/projects");
  if (!data) return null;
  return (
    <Section title={t("Projects")}>
      <div className={css.shelf}>
        {data.slice(0, IN_SIDEBAR).map((project) => {
          const Icon = iconOf(project);
          return (
            <NavLink key={project.id} to={`/projects/${project.id}`}>
              <Icon aria-hidden />
              <span className="one-line">{project.name}</span>
            </NavLink>
          );
        })}
        {data.length > IN_SIDEBAR ? (
          <NavLink to="/projects">
            <span className={css.faint}>{t("All projects")}</span>
          </NavLink>
        ) : (
          <NavLink to={() => navigate("/projects?new=1")}>
            <Plus className={css.faint} aria-hidden />
            <span className={css.faint}>{t("New project")}</span>
          </NavLink>
        )}
      </div>
    </Section>
  );
}
