// The one list of features. Their order here is the order of their parts on the screen.
import { access } from "@/features/access";
import { chat } from "@/features/chat";
import { health } from "@/features/health";
import { help } from "@/features/help";
import { history } from "@/features/history";
import { models } from "@/features/models";
import { projects } from "@/features/projects";
import { runs } from "@/features/runs";
import { safety } from "@/features/safety";
import { settings } from "@/features/settings";
import { steps } from "@/features/steps";
import { tools } from "@/features/tools";
import { trials } from "@/features/trials";
import { usage } from "@/features/usage";
import type { Feature } from "./feature";

export const FEATURES: Feature[] = [
  projects,
  chat,
  history,
  safety,
  steps,
  help,
  settings,
  models,
  trials,
  usage,
  runs,
  tools,
  access,
  health,
];
