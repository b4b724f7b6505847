// Steps as a screen shows them: the question before one, its result after, and the way back.
import { lazy } from "react";
import type { Feature } from "@/app/feature";
import { RunningJobs } from "./RunningJobs";

export { Decisions } from "./Decisions";
export { GrantSources } from "./GrantSources";
export { StepResult } from "./StepResult";
export { outcome, progressOf, STATUSES, StatusIcon } from "./status";
export { UndoAll, UndoButton } from "./Undo";

export const ApprovalCard = lazy(() => import("./ApprovalCard"));
export const Sources = lazy(() => import("./Sources"));
export const StepDetails = lazy(() => import("./StepDetails"));

export const steps: Feature = { everywhere: [RunningJobs] };
