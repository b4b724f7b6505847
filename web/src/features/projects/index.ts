// Projects, with their own instructions and workspace.
import { Folder, FolderPlus } from "lucide-react";
import { lazy } from "react";
import { navigate } from "wouter/use-browser-location";
import type { Feature } from "@/app/feature";
import { Pinned } from "@/features/chat";
import { t } from "@/ui/text";
import { ProjectLinks } from "./ProjectLinks";

export const projects: Feature = {
  pages: [
    { path: "/projects", Content: lazy(() => import("./ProjectsPage")) },
    { path: "/projects/:id", Content: lazy(() => import("./ProjectPage")) },
  ],
  places: [
    { label: t("Projects"), icon: Folder, to: "/projects" },
    { label: t("New project"), icon: FolderPlus, to: () => navigate("/projects?new=1") },
  ],
  sidebar: [Pinned, ProjectLinks],
};
