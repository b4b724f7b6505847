// Projects, with their own instructions and workspace.
import type { Feature } from "@/app/feature";

export const projects: Feature = {};
