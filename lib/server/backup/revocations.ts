import type { Tx, WriteTx } from "@/lib/server/core/database/database";
import { isTwoStepRequired, PASSWORD_PROVIDER, passwordOf, setPassword } from "@/lib/server/core/accounts";
import type { Credentials, Revocation } from "./credentials";
import { keepSignInClosed, SIGN_IN_ACTIONS } from "./sign-in-revocations";

export const RESTORE_ACTION = "backup.restore";

const ENDS_TOKENS = ["staff.remove", "staff.reset-password"];
const ENDS_PASSWORD = [
  "staff.reset-password",
  "staff.change-password",
  "staff.accept",
  "staff.admit",
  "staff.first-admin",
];
const ENDS_KEY = ["host.replace-key", "host.revoke-key", "host.remove"];
const ACTIONS = [
  ...ENDS_TOKENS,
  ...ENDS_PASSWORD,
  ...ENDS_KEY,
  ...SIGN_IN_ACTIONS,
  "host.limit",
  "staff.update",
  "token.revoke",
];

export async function readCredentials(tx: Tx): Promise<Credentials> {
  const users = await tx.user.findMany({
    include: { accounts: true, links: true, authenticator: true },
    orderBy: { name: "asc" },
  });
  const entries = await tx.auditEntry.findMany({
    where: { action: { in: ACTIONS } },
    select: { action: true, subjectId: true, at: true },
  });
  // A restore replaces the audit log, so its own entry hands on what the backup did not know.
  const restores = await tx.auditEntry.findMany({ where: { action: RESTORE_ACTION }, select: { after: true } });
  const revocations: Revocation[] = [
    ...entries.map(({ action, subjectId, at }) => ({ action, subjectId: subjectId!, at: at.toISOString() })),
    ...restores.flatMap(({ after }) => (after as { revocations?: Revocation[] } | null)?.revocations ?? []),
  ];
  for (const revocation of revocations) {
    const user = users.find(({ id }) => id === revocation.subjectId);
    if (user) revocation.member = { roles: user.roles, isDisabled: !!user.disabledAt, isRemoved: !!user.removedAt };
  }
  return {
    users,
    tokens: await tx.apiToken.findMany({ include: { user: true }, orderBy: { name: "asc" } }),
    hosts: await tx.host.findMany({ where: { demo: false }, orderBy: { name: "asc" } }),
    requiresTwoStep: await isTwoStepRequired(tx),
    revocations,
  };
}

/**
 * Closes in the restored data what was closed in the replaced. It goes by the audit log, because a key or a token
 * that only the backup has may as well be newer than the replaced data. Returns what it closed, in words.
 */
export async function keepRevoked(
  tx: WriteTx,
  replaced: Credentials,
  at: Date,
): Promise<{ revocations: Revocation[]; kept: string[] }> {
  const restored = await readCredentials(tx);
  const keyOf = ({ action, subjectId, at }: Revocation): string => `${action} ${subjectId} ${at}`;
  const known = new Set(restored.revocations.map(keyOf));
  const revocations = replaced.revocations.filter((revocation) => !known.has(keyOf(revocation)));
  const find = (id: string, actions = ACTIONS): Revocation[] =>
    revocations.filter(({ subjectId, action }) => subjectId === id && actions.includes(action));
  const kept: string[] = [];

  for (const { id, name, keyHash, removedAt } of restored.hosts) {
    if (find(id, ENDS_KEY).length === 0) continue;
    const present = replaced.hosts.find((host) => host.id === id);
    const removal = find(id, ["host.remove"])[0];
    const key = { keyHash: present?.keyHash ?? null, keyHint: present?.keyHint ?? null };
    await tx.host.update({ where: { id }, data: { ...key, removedAt: removedAt ?? removal?.at } });
    if (keyHash && keyHash !== key.keyHash)
      kept.push(`the ${key.keyHash ? "earlier " : ""}key of the game server ${name}`);
  }

  for (const { id, name, readOnly } of restored.hosts) {
    const isLifted = replaced.hosts.some((host) => host.id === id && !host.readOnly);
    if (readOnly || isLifted || find(id, ["host.limit"]).length === 0) continue;
    await tx.host.update({ where: { id }, data: { readOnly: true } });
    kept.push(`the right of the game server ${name} to change the fleet`);
  }

  for (const { id, name, user, createdAt } of restored.tokens) {
    const endings = [...find(id), ...find(user.id, ENDS_TOKENS)].filter(({ at }) => new Date(at) >= createdAt);
    if (endings.length === 0 || replaced.tokens.some((token) => token.id === id)) continue;
    await tx.apiToken.delete({ where: { id } });
    kept.push(`${user.name}’s token “${name}”`);
  }

  for (const { id, name, roles, disabledAt, removedAt, accounts } of restored.users) {
    const member = find(id).at(-1)?.member;
    if (!member) continue;
    const left = member.roles.includes("admin") ? roles : roles.filter((role) => member.roles.includes(role));
    const [disables, removes] = [member.isDisabled && !disabledAt, member.isRemoved && !removedAt];
    if (disables || removes || left.length < roles.length) {
      await tx.user.update({
        where: { id },
        data: {
          roles: left.length > 0 ? left : member.roles,
          disabledAt: disables ? at : undefined,
          removedAt: removes ? at : undefined,
        },
      });
    }
    if (disables || removes) kept.push(`${name}’s account`);
    kept.push(...roles.filter((role) => !left.includes(role)).map((role) => `${name}’s ${role} role`));

    if (find(id, [...ENDS_PASSWORD, "staff.remove"]).length === 0) continue;
    const present = replaced.users.find((user) => user.id === id);
    const [password, presentPassword] = [passwordOf(accounts), passwordOf(present?.accounts ?? [])];
    if (password !== presentPassword && find(id, ENDS_PASSWORD).length > 0) {
      if (presentPassword) await setPassword(tx, id, presentPassword);
      else await tx.account.deleteMany({ where: { userId: id, providerId: PASSWORD_PROVIDER } });
      if (password) kept.push(`${name}’s earlier password`);
    }
    await tx.oneTimeLink.deleteMany({ where: { userId: id } });
    await tx.oneTimeLink.createMany({ data: present?.links ?? [] });
  }

  kept.push(...(await keepSignInClosed(tx, restored, replaced, revocations)));

  if (revocations.some(({ action }) => action === "staff.first-admin"))
    await tx.oneTimeLink.deleteMany({ where: { userId: null } });
  return { revocations, kept };
}
