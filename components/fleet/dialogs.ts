import dynamic from "next/dynamic";

// The fleet's dialogs load when first opened, which keeps them out of every page's script.

export const GiveDialog = dynamic(async () => (await import("./grants/give-dialog")).GiveDialog);
export const EditGrantDialog = dynamic(async () => (await import("./grants/grant-dialogs")).EditGrantDialog);
export const RevokeGrantDialog = dynamic(async () => (await import("./grants/grant-dialogs")).RevokeGrantDialog);
export const BulkGiveDialog = dynamic(async () => (await import("./grants/bulk-give-dialog")).BulkGiveDialog);
export const ExtendDialog = dynamic(async () => (await import("./grants/bulk-change-dialogs")).ExtendDialog);
export const BulkRevokeDialog = dynamic(async () => (await import("./grants/bulk-change-dialogs")).BulkRevokeDialog);

export const AddVehicleDialog = dynamic(async () => (await import("./vehicles/vehicle-dialogs")).AddVehicleDialog);
export const EditVehicleDialog = dynamic(async () => (await import("./vehicles/vehicle-dialogs")).EditVehicleDialog);
export const ChangeLocksDialog = dynamic(async () => (await import("./vehicles/vehicle-dialogs")).ChangeLocksDialog);
export const RemoveVehicleDialog = dynamic(
  async () => (await import("./vehicles/vehicle-dialogs")).RemoveVehicleDialog,
);
export const ImpoundDialog = dynamic(async () => (await import("./vehicles/impound-dialogs")).ImpoundDialog);
export const ReleaseImpoundDialog = dynamic(
  async () => (await import("./vehicles/impound-dialogs")).ReleaseImpoundDialog,
);
export const TransferDialog = dynamic(async () => (await import("./vehicles/transfer-dialog")).TransferDialog);

export const AddCharacterDialog = dynamic(
  async () => (await import("./characters/character-dialogs")).AddCharacterDialog,
);
export const EditCharacterDialog = dynamic(
  async () => (await import("./characters/character-dialogs")).EditCharacterDialog,
);
export const RevokeEverythingDialog = dynamic(
  async () => (await import("./characters/character-dialogs")).RevokeEverythingDialog,
);
export const RemoveCharacterDialog = dynamic(
  async () => (await import("./characters/character-dialogs")).RemoveCharacterDialog,
);

export const AddGroupDialog = dynamic(async () => (await import("./groups/group-dialogs")).AddGroupDialog);
export const RenameGroupDialog = dynamic(async () => (await import("./groups/group-dialogs")).RenameGroupDialog);
export const RemoveGroupDialog = dynamic(async () => (await import("./groups/group-dialogs")).RemoveGroupDialog);
export const JoinDialog = dynamic(async () => (await import("./groups/member-dialogs")).JoinDialog);
export const LeaveDialog = dynamic(async () => (await import("./groups/member-dialogs")).LeaveDialog);

export const EntryDialog = dynamic(async () => (await import("./audit/entry-dialogs")).EntryDialog);
export const UndoDialog = dynamic(async () => (await import("./audit/entry-dialogs")).UndoDialog);

export const RestoreDialog = dynamic(async () => (await import("./common/restore-dialog")).RestoreDialog);
export const RemoveDemoDialog = dynamic(async () => (await import("./settings/remove-demo-dialog")).RemoveDemoDialog);
export const SeasonDialog = dynamic(async () => (await import("./settings/season-dialog")).SeasonDialog);
