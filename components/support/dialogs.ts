import dynamic from "next/dynamic";

// Dialogs load when first opened, which keeps them out of the pages' script.

export const RescueDialog = dynamic(async () => (await import("./inspector/rescue-dialog")).RescueDialog);
export const SandboxDialog = dynamic(async () => (await import("./inspector/sandbox-dialog")).SandboxDialog);

export const RegisterDialog = dynamic(async () => (await import("./hosts/host-dialogs")).RegisterDialog);
export const RenameHostDialog = dynamic(async () => (await import("./hosts/host-dialogs")).RenameHostDialog);
export const ReadOnlyDialog = dynamic(async () => (await import("./hosts/host-dialogs")).ReadOnlyDialog);
export const ReplaceKeyDialog = dynamic(async () => (await import("./hosts/host-dialogs")).ReplaceKeyDialog);
export const RevokeKeyDialog = dynamic(async () => (await import("./hosts/host-dialogs")).RevokeKeyDialog);
export const RemoveDialog = dynamic(async () => (await import("./hosts/host-dialogs")).RemoveDialog);
