import dynamic from "next/dynamic";

export const AddWebhookDialog = dynamic(async () => (await import("./webhook-dialogs")).AddWebhookDialog);
export const EditWebhookDialog = dynamic(async () => (await import("./webhook-dialogs")).EditWebhookDialog);
export const AddressDialog = dynamic(async () => (await import("./webhook-dialogs")).AddressDialog);
export const RemoveWebhookDialog = dynamic(async () => (await import("./webhook-dialogs")).RemoveWebhookDialog);
