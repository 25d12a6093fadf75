import * as z from "zod";
import { ROLES } from "@/lib/access/roles";
import { PROVIDERS } from "@/lib/api/providers";
import { byId, instantSchema, nameSchema, receiptSchema, route, searchSchema } from "./base";
import { editing, versionSchema } from "./refs";

export const MIN_PASSWORD_LENGTH = 10;

const emailSchema = z.string().trim().toLowerCase().max(254).pipe(z.email("Enter an email address."));
const passwordSchema = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `Use at least ${MIN_PASSWORD_LENGTH} characters.`)
  .max(128, "Use at most 128 characters.");
const rolesSchema = z.array(z.enum(ROLES)).min(1, "Choose at least one role.").max(10);
export const linkTokenSchema = z.string().max(200);
export const codeSchema = z
  .string()
  .trim()
  .min(1, "Enter a code.")
  .max(40, "That is too long for a code.")
  .describe("From an authenticator app, or a recovery code");
const secondStep = {
  code: codeSchema.optional().describe("For staff with two-step sign-in, who without it get 401 CODE_REQUIRED"),
};

const meSchema = z.object({ id: z.string(), name: z.string(), email: z.string(), roles: z.array(z.enum(ROLES)) });
export type Me = z.infer<typeof meSchema>;

const staffSchema = meSchema.extend({
  version: versionSchema,
  status: z.enum(["active", "invited", "disabled", "removed"]).describe("Invited staff have no way in yet"),
  hasPassword: z.boolean(),
  twoStep: z.boolean(),
  providers: z.array(z.enum(PROVIDERS)).describe("Where they have linked an account"),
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
  get: route("use", "GET /session", "Who is calling")
    .meta({ allowsTwoStepSetup: true })
    .output(meSchema.extend({ mustSetUpTwoStep: z.boolean().describe("If so, they have no roles until they do") })),
  signIn: route("public", "POST /session", "Sign in")
    .input(
      z.object({ email: emailSchema, password: z.string().min(1, "Enter your password.").max(128), ...secondStep }),
    )
    .output(meSchema),
  signOut: route("use", "DELETE /session", "Sign out").meta({ allowsTwoStepSetup: true }).output(z.object({})),
  changePassword: route("use", "PUT /session/password", "Set one's own password, ending other sessions")
    .input(
      z.object({
        currentPassword: z.string().max(128).optional().describe("Unless one has none"),
        password: passwordSchema,
      }),
    )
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
    .output(meSchema.extend({ twoStep: z.boolean().describe("Whether accepting it takes a code") })),
  accept: route("public", "POST /invitations/accept", "Choose a password with a link, and sign in")
    .input(z.object({ token: linkTokenSchema, password: passwordSchema, ...secondStep }))
    .output(meSchema),
};

export const staff = {
  list: route("inspect", "GET /staff", "List staff")
    .input(z.object({ search: searchSchema.optional(), removed: z.boolean().optional() }))
    .output(z.object({ items: z.array(staffSchema), twoStepRequired: z.boolean() })),
  invite: route("administer", "POST /staff", "Invite someone by a one-time link")
    .input(z.object({ name: nameSchema, email: emailSchema, roles: rolesSchema }))
    .output(staffSchema.extend({ link: linkSchema })),
  update: route("administer", "PATCH /staff/{id}", "Change a name, email address or roles, disable or enable")
    .input(
      byId.extend({
        name: nameSchema.optional(),
        email: emailSchema.optional(),
        roles: rolesSchema.optional(),
        disabled: z.boolean().optional(),
        ...editing,
      }),
    )
    .output(staffSchema),
  resetPassword: route(
    "administer",
    "POST /staff/{id}/reset-password",
    "End a password, linked accounts, sessions and tokens, and make a link for a new way in",
  )
    .input(byId)
    .output(linkSchema),
  resetTwoStep: route(
    "administer",
    "POST /staff/{id}/reset-two-step",
    "Remove a colleague's second step, and end their sessions",
  )
    .input(byId)
    .output(receiptSchema),
  requireTwoStep: route(
    "administer",
    "PUT /staff/two-step",
    "Require two-step sign-in of all staff, or stop requiring it",
  )
    .input(z.object({ required: z.boolean() }))
    .output(receiptSchema),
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
    .output(
      staffSchema.extend({
        link: linkSchema.nullable(),
        twoStepReset: z.boolean().describe("Only the command line resets it"),
      }),
    ),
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
