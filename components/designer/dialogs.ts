import dynamic from "next/dynamic";

// Loaded when first opened. The first brings the geometry code, which the list of models does without.

export const AddModelDialog = dynamic(async () => (await import("./import/add-model-dialog")).AddModelDialog);
export const RenameModelDialog = dynamic(async () => (await import("./list/model-dialogs")).RenameModelDialog);
export const RemoveModelDialog = dynamic(async () => (await import("./list/model-dialogs")).RemoveModelDialog);
