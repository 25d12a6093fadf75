import { hashPassword } from "better-auth/crypto";
import { ROLES, type Role } from "@/lib/access/roles";
import type { Receipt } from "@/lib/api/contract/base";
import type { OneTimeLink, StaffMember } from "@/lib/api/contract/staff";
import { PROVIDERS } from "@/lib/api/providers";
import { PASSWORD_PROVIDER, setPassword, WORKING_ADMINS } from "@/lib/server/core/accounts";
import type { CallingWriter } from "@/lib/server/core/caller";
import { checkVersion, describeName } from "@/lib/server/core/changes/versions";
import { write, type Change, type Entry, type Unchanged, type Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import type { Prisma } from "@/lib/server/core/database/generated/client";
import { hasEveryWord } from "@/lib/server/core/database/search";
import { conflict, notFound } from "@/lib/server/core/errors";
import { endLockout } from "./sign-in-limiter";
import { clearCredentials, createLink, endAccess, undoRemoval } from "./credentials";
import { resetTwoStep } from "./two-step/admin";

async function findStaff(tx: Tx, where: Prisma.UserWhereInput): Promise<StaffMember[]> {
  const users = await tx.user.findMany({
    where,
    include: { accounts: { select: { providerId: true } }, authenticator: { select: { userId: true } } },
    orderBy: { name: "asc" },
  });
  return users.map(
    ({ id, version, name, email, roles, createdAt, removedAt, disabledAt, accounts, authenticator }) => ({
      id,
      version,
      name,
      email,
      roles,
      status: removedAt ? "removed" : disabledAt ? "disabled" : accounts.length > 0 ? "active" : "invited",
      hasPassword: accounts.some(({ providerId }) => providerId === PASSWORD_PROVIDER),
      twoStep: authenticator !== null,
      providers: PROVIDERS.filter((provider) => accounts.some(({ providerId }) => providerId === provider)),
      createdAt: createdAt.toISOString(),
    }),
  );
}

/** Staff are few, so they are searched in memory. */
export async function searchStaff(tx: Tx, search = "", removed = false): Promise<StaffMember[]> {
  const members = await findStaff(tx, { removedAt: removed ? { not: null } : null });
  return members.filter(({ name, email }) => hasEveryWord(`${name} ${email}`, search));
}

async function readMember(tx: Tx, where: { id: string } | { email: string }): Promise<StaffMember> {
  const [member] = await findStaff(tx, where);
  if (!member) throw notFound("There is no such member of staff.");
  return member;
}

const inOrder = (roles: Role[]): Role[] => ROLES.filter((role) => roles.includes(role));

function describe(member: StaffMember): Record<"name" | "email" | "roles" | "disabledAt", string> {
  return {
    ...describeName(member),
    email: `changed the email address to ${member.email}`,
    roles: `changed the roles to ${member.roles.join(" and ")}`,
    disabledAt: member.status === "disabled" ? "disabled them" : "enabled them",
  };
}

/** For the audit log, where a version would show as one more thing that changed. */
const recorded = (member: StaffMember | undefined): object | undefined => member && { ...member, version: undefined };

/** A change to one member, refused if it would leave nobody to administer. */
function changeMember(
  writer: Writer,
  id: string,
  work: (change: Change, member: StaffMember) => Promise<Entry | Unchanged>,
): Promise<Receipt> {
  return write(writer, async (change) => {
    const before = await readMember(change.tx, { id });
    const entry = await work(change, before);
    const wasAdmin = before.status === "active" && before.roles.includes("admin");
    if (wasAdmin && (await change.tx.user.count({ where: WORKING_ADMINS })) === 0) {
      throw conflict(`${before.name} is the last admin. Make someone else an admin first.`);
    }
    return { subjectId: id, before: recorded(before), after: recorded(await readMember(change.tx, { id })), ...entry };
  });
}

async function checkEmailIsFree(tx: Tx, email: string): Promise<void> {
  const [known] = await findStaff(tx, { email });
  if (known)
    throw conflict(
      `${known.name} has that address${known.status === "removed" ? " and was removed. Restore them instead" : " already"}.`,
      "email",
    );
}

export async function inviteMember(
  writer: Writer,
  { name, email, roles }: Pick<StaffMember, "name" | "email" | "roles">,
): Promise<StaffMember & { link: OneTimeLink }> {
  let link!: OneTimeLink;
  await write(writer, async ({ tx }) => {
    await checkEmailIsFree(tx, email);
    const after = { name, email, roles: inOrder(roles) };
    const { id } = await tx.user.create({ data: after });
    link = await createLink(tx, id);
    return {
      action: "staff.invite",
      subjectId: id,
      summary: `Invited ${name} as ${after.roles.join(" and ")}.`,
      after,
    };
  });
  return { ...(await readMember(writer.store.db, { email })), link };
}

interface MemberUpdate {
  id: string;
  name?: string;
  email?: string;
  roles?: Role[];
  disabled?: boolean;
  version?: number;
}

export async function updateMember(
  writer: Writer,
  { id, name, email, roles, disabled, version }: MemberUpdate,
): Promise<StaffMember> {
  await changeMember(writer, id, async ({ tx, at }, member) => {
    await checkVersion(tx, "User", {
      version,
      row: { ...member, disabledAt: member.status === "disabled" },
      wanted: { name, email, roles: roles && inOrder(roles), disabledAt: disabled },
      read: () => member,
      describe,
    });
    const isNewEmail = email !== undefined && email !== member.email;
    if (isNewEmail) await checkEmailIsFree(tx, email);
    const changes = [
      name !== undefined && name !== member.name && `is now called ${name}`,
      isNewEmail && `now has the email address ${email}`,
      roles && inOrder(roles).join() !== member.roles.join() && `is now ${inOrder(roles).join(" and ")}`,
      disabled !== undefined &&
        disabled !== (member.status === "disabled") &&
        (disabled ? "is disabled" : "is enabled"),
    ].filter(Boolean);
    if (changes.length === 0) return { unchanged: "Nothing changed." };
    const disabledAt = disabled === undefined ? undefined : disabled ? at : null;
    await tx.user.update({ where: { id }, data: { name, email, roles: roles && inOrder(roles), disabledAt } });
    if (disabled) await tx.session.deleteMany({ where: { userId: id } });
    return { action: "staff.update", summary: `${member.name} ${changes.join(", and ")}.` };
  });
  return readMember(writer.store.db, { id });
}

export async function resetPassword(writer: Writer, id: string): Promise<OneTimeLink> {
  if (id === writer.caller.id) throw conflict("Change your own password on your account page.");
  let link!: OneTimeLink;
  await changeMember(writer, id, async ({ tx }, member) => {
    await clearCredentials(tx, id);
    link = await createLink(tx, id);
    return { action: "staff.reset-password", summary: `Reset the password of ${member.name}.` };
  });
  return link;
}

export function removeMember(writer: Writer, id: string): Promise<Receipt> {
  return changeMember(writer, id, async ({ tx, at }, member) => {
    if (member.status === "removed") return { unchanged: `${member.name} was removed already.` };
    await tx.user.update({ where: { id }, data: { removedAt: at } });
    await endAccess(tx, id);
    return { action: "staff.remove", summary: `Removed ${member.name} from the staff.` };
  });
}

export function restoreMember(writer: Writer, id: string): Promise<Receipt> {
  return changeMember(writer, id, async ({ tx }, member) => {
    if (member.status !== "removed") return { unchanged: `${member.name} is on the staff.` };
    await undoRemoval(tx, { id });
    return { action: "staff.restore", summary: `Restored ${member.name} to the staff.` };
  });
}

interface Admission {
  email: string;
  name?: string;
  roles?: Role[];
  password?: string;
}

/** For the command line: makes or reopens an account, with a password or else a link to set one. */
export async function admitMember(
  writer: CallingWriter,
  { email, name, roles, password }: Admission,
): Promise<StaffMember & { link: OneTimeLink | null; twoStepReset: boolean }> {
  const passwordHash = password && (await hashPassword(password));
  let link: OneTimeLink | null = null;
  await write(writer, async ({ tx }) => {
    const [before] = await findStaff(tx, { email });
    // Roles are only added, so that letting someone in can never cost the last admin.
    const given = inOrder([...(before?.roles ?? []), ...(roles ?? (before ? [] : ["admin" as const]))]);
    await undoRemoval(tx, { email });
    const user = await tx.user.upsert({
      where: { email },
      create: { email, name: name ?? email.split("@")[0]!, roles: given },
      update: { name, roles: given, disabledAt: null },
    });
    await tx.session.deleteMany({ where: { userId: user.id } });
    if (passwordHash) await setPassword(tx, user.id, passwordHash);
    else link = await createLink(tx, user.id);
    const summary = `Let ${user.name} ${before ? "back " : ""}in as ${given.join(" and ")}.`;
    return {
      action: "staff.admit",
      subjectId: user.id,
      summary,
      before: recorded(before),
      after: recorded(await readMember(tx, { email })),
    };
  });
  const member = await readMember(writer.store.db, { email });
  endLockout(writer.store.bus, member);
  // Being at the server stands in for the second step. An admin's session or token does not.
  const twoStepReset = member.twoStep && writer.caller.kind === "command";
  if (twoStepReset) await resetTwoStep(writer, member.id);
  return { ...member, twoStep: member.twoStep && !twoStepReset, link, twoStepReset };
}
