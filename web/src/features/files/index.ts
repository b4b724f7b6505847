// Workspace files in the message box: @ completion, the picker, and dropping a file.
export { useAttachments } from "./useAttachments";
export { useMentions } from "./useMentions";
