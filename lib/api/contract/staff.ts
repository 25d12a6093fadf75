import * as z from "zod";
import { ROLES } from "@/lib/access/roles";
import { byId, instantSchema, nameSchema, receiptSchema, route, searchSchema } from "./base";
import { editing, versionSchema } from "./refs";

export const MIN_PASSWORD_LENGTH = 10;

const emailSchema = z.string().trim().toLowerCase().max(254).pipe(z.email("Enter an email address."));
const passwordSchema = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `Use at least ${MIN_PASSWORD_LENGTH} characters.`)
  .max(128, "Use at most 128 characters.");
const rolesSchema = z.array(z.enum(ROLES)).min(1, "Choose at least one role.").max(10);
const linkTokenSchema = z.string().max(200);

const meSchema = z.object({ id: z.string(), name: z.string(), email: z.string(), roles: z.array(z.enum(ROLES)) });
export type Me = z.infer<typeof meSchema>;

const staffSchema = meSchema.extend({
  version: versionSchema,
  status: z.enum(["active", "invited", "disabled", "removed"]).describe("Invited staff have no password yet"),
  createdAt: z.string(),
});
export type StaffMember = z.infer<typeof staffSchema>;

const linkSchema = z.object({ path: z.string().describe("To follow the server's address"), expiresAt: z.string() });
export type OneTimeLink = z.infer<typeof linkSchema>;

const tokenSchema = z.object({
  id: z.string(),
  name: z.string(),
  roles: z.array(z.enum(ROLES)),
  hint: z.string().describe("Its first characters"),
  readOnly: z.boolean(),
  expiresAt: z.string().nullable(),
  lastUsedAt: z.string().nullable().describe("To the minute"),
  createdAt: z.string(),
});
export type ApiToken = z.infer<typeof tokenSchema>;

export const session = {
  get: route("use", "GET /session", "Who is calling").output(meSchema),
  signIn: route("public", "POST /session", "Sign in")
    .input(z.object({ email: emailSchema, password: z.string().min(1, "Enter your password.").max(128) }))
    .output(meSchema),
  signOut: route("use", "DELETE /session", "Sign out").output(z.object({})),
  changePassword: route("use", "PUT /session/password", "Change one's own password, ending other sessions")
    .input(z.object({ currentPassword: z.string().max(128), password: passwordSchema }))
    .output(receiptSchema),
};

export const setup = {
  status: route("public", "GET /setup", "Whether the first admin is still to be made").output(
    z.object({ needed: z.boolean() }),
  ),
  complete: route("public", "POST /setup", "Make the first admin with the terminal's link, and sign in")
    .input(
      z.object({
        token: linkTokenSchema,
        name: nameSchema,
        email: emailSchema,
        password: passwordSchema,
        demo: z.boolean().default(false),
      }),
    )
    .output(meSchema),
};

export const invitations = {
  read: route("public", "POST /invitations/read", "Whom an invitation or password link is for")
    .input(z.object({ token: linkTokenSchema }))
    .output(meSchema),
  accept: route("public", "POST /invitations/accept", "Choose a password with a link, and sign in")
    .input(z.object({ token: linkTokenSchema, password: passwordSchema }))
    .output(meSchema),
};

export const staff = {
  list: route("inspect", "GET /staff", "List staff")
    .input(z.object({ search: searchSchema.optional(), removed: z.boolean().optional() }))
    .output(z.object({ items: z.array(staffSchema) })),
  invite: route("administer", "POST /staff", "Invite someone by a one-time link")
    .input(z.object({ name: nameSchema, email: emailSchema, roles: rolesSchema }))
    .output(staffSchema.extend({ link: linkSchema })),
  update: route("administer", "PATCH /staff/{id}", "Rename, change roles, disable or enable")
    .input(
      byId.extend({
        name: nameSchema.optional(),
        roles: rolesSchema.optional(),
        disabled: z.boolean().optional(),
        ...editing,
      }),
    )
    .output(staffSchema),
  resetPassword: route(
    "administer",
    "POST /staff/{id}/reset-password",
    "End a password, its sessions and tokens, and make a link for a new one",
  )
    .input(byId)
    .output(linkSchema),
  remove: route("administer", "DELETE /staff/{id}", "Remove a member of staff").input(byId).output(receiptSchema),
  restore: route("administer", "POST /staff/{id}/restore", "Bring back removed staff")
    .input(byId)
    .output(receiptSchema),
  admit: route("administer", "PUT /staff", "Add someone or let them back in, with a password or else a link")
    .input(
      z.object({
        email: emailSchema,
        name: nameSchema.optional(),
        roles: rolesSchema.optional(),
        password: passwordSchema.optional(),
      }),
    )
    .output(staffSchema.extend({ link: linkSchema.nullable() })),
};

export const tokens = {
  list: route("use", "GET /tokens", "List one's own API tokens").output(z.object({ items: z.array(tokenSchema) })),
  create: route("use", "POST /tokens", "Make an API token, which is shown once")
    .input(
      z.object({
        name: nameSchema,
        roles: rolesSchema.optional().describe("Some of one's own; all if left out"),
        readOnly: z.boolean().default(false).describe("It can change nothing, and cannot download a backup"),
        expiresAt: instantSchema.optional().describe("Never, if left out"),
      }),
    )
    .output(tokenSchema.extend({ token: z.string() })),
  revoke: route("use", "DELETE /tokens/{id}", "Revoke an API token").input(byId).output(receiptSchema),
};
