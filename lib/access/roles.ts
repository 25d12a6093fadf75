export const ROLES = ["admin", "designer", "support"] as const;
export type Role = (typeof ROLES)[number];

/** What staff may do, and the roles that may. Every route of the API names one of these. */
export const PERMISSIONS = {
  /** One's own account, the sandbox, and the vehicles, characters and models that it starts from. */
  use: ["admin", "designer", "support"],
  /** The audit log, exports, staff, hosts and the support desk. */
  inspect: ["admin", "support"],
  design: ["admin", "designer"],
  rescue: ["admin", "support"],
  administer: ["admin"],
} as const satisfies Record<string, readonly Role[]>;
export type Permission = keyof typeof PERMISSIONS;

export function may(roles: readonly Role[], permission: Permission): boolean {
  return PERMISSIONS[permission].some((role) => roles.includes(role));
}
