// Workspace files in the message box: @ completion, the picker, dropping a file, and pictures.
import { lazy } from "react";

export { useAttachments } from "./useAttachments";
export { useMentions } from "./useMentions";

export const Thumbnail = lazy(() => import("./Thumbnail"));
