import type { SheetKind } from "@/lib/formats/csv/limits";

/** The verbs of each subject. Audit entries store them, so none is ever renamed. */
interface Verbs {
  audit: "undo";
  backup: "restore";
  call: "close";
  character: "create" | "update" | "upload" | "remove" | "restore" | "revoke-everything";
  demo: "add" | "remove";
  grant: "give" | "update" | "revoke" | "bulk-give" | "bulk-extend" | "bulk-revoke";
  group: "create" | "update" | "remove" | "restore" | "add-members" | "remove-members";
  host: "create" | "rename" | "replace-key" | "revoke-key" | "limit" | "lift-limit" | "remove";
  model: "create" | "update" | "prefab" | "publish" | "remove" | "restore";
  note: "add";
  rescue: "send" | "free-seat" | "end";
  rule: "set";
  scenario: "save" | "remove";
  season: "start";
  sheet: `import-${SheetKind}`;
  staff:
    | "first-admin"
    | "invite"
    | "accept"
    | "admit"
    | "update"
    | "change-password"
    | "reset-password"
    | "link"
    | "unlink"
    | "end-sessions"
    | "turn-on-two-step"
    | "turn-off-two-step"
    | "reset-two-step"
    | "require-two-step"
    | "stop-requiring-two-step"
    | "use-recovery-code"
    | "replace-recovery-codes"
    | "wrong-codes"
    | "remove"
    | "restore";
  token: "create" | "revoke";
  vehicle:
    | "create"
    | "update"
    | "upload"
    | "override"
    | "transfer"
    | "keep"
    | "change-locks"
    | "impound"
    | "release-impound"
    | "remove"
    | "restore";
  webhook: "create" | "update" | "replace-address" | "remove";
}

export type AuditSubject = keyof Verbs;

/** Subject and verb, such as `vehicle.transfer`. */
export type AuditAction = { [Subject in AuditSubject]: `${Subject}.${Verbs[Subject]}` }[AuditSubject];

export function isAbout(action: AuditAction, ...subjects: AuditSubject[]): boolean {
  return subjects.some((subject) => action.startsWith(`${subject}.`));
}
