// What a restore keeps of linked accounts and two-step sign-in.
import type { AuditAction } from "@/lib/api/audit-actions";
import { PROVIDER_NAMES, type ProviderId } from "@/lib/api/providers";
import { PASSWORD_PROVIDER, setTwoStepRequired } from "@/lib/server/core/accounts";
import type { WriteTx } from "@/lib/server/core/database/database";
import type { Account, Authenticator } from "@/lib/server/core/database/generated/client";
import type { Credentials, Member, Revocation } from "./credentials";

/** Accepting uses up a link, so the account that it linked may be the only way in. */
const CHANGES_LINKS: AuditAction[] = ["staff.unlink", "staff.reset-password", "staff.accept"];
const ENDS_KEY: AuditAction[] = ["staff.turn-off-two-step", "staff.reset-two-step"];
const CHANGES_TWO_STEP: AuditAction[] = [
  ...ENDS_KEY,
  "staff.turn-on-two-step",
  "staff.use-recovery-code",
  "staff.replace-recovery-codes",
];
const REQUIRES_TWO_STEP: AuditAction = "staff.require-two-step";

export const SIGN_IN_ACTIONS = [...CHANGES_LINKS, ...CHANGES_TWO_STEP, REQUIRES_TWO_STEP];

interface Pair {
  restored: Member;
  present: Member | undefined;
  /** Whether one of these happened to them that the backup does not know of. */
  since(actions: string[]): boolean;
}

/** Returns what it closed, in words. */
export async function keepSignInClosed(
  tx: WriteTx,
  restored: Credentials,
  replaced: Credentials,
  revocations: Revocation[],
): Promise<string[]> {
  const pairs = restored.users.map((user): Pair => ({
    restored: user,
    present: replaced.users.find(({ id }) => id === user.id),
    since: (actions) => revocations.some(({ subjectId, action }) => subjectId === user.id && actions.includes(action)),
  }));
  const kept = await keepLinks(
    tx,
    pairs.filter((pair) => pair.since(CHANGES_LINKS)),
  );
  for (const pair of pairs) kept.push(...(await keepTwoStep(tx, pair)));

  const wasRequired = replaced.requiresTwoStep && revocations.some(({ action }) => action === REQUIRES_TWO_STEP);
  if (wasRequired && !restored.requiresTwoStep) {
    await setTwoStepRequired(tx, true);
    kept.push("signing in without a second step");
  }
  return kept;
}

function linksOf(member: Member | undefined): Account[] {
  return member?.accounts.filter(({ providerId }) => providerId !== PASSWORD_PROVIDER) ?? [];
}

/** They keep their present links, so that nobody is left with no way in. All go first, since one may have changed hands. */
async function keepLinks(tx: WriteTx, pairs: Pair[]): Promise<string[]> {
  const earlier = pairs.flatMap(({ restored }) => linksOf(restored));
  await tx.account.deleteMany({ where: { id: { in: earlier.map(({ id }) => id) } } });
  await tx.account.createMany({ data: pairs.flatMap(({ present }) => linksOf(present)), skipDuplicates: true });
  return pairs.flatMap(({ restored, present }) =>
    linksOf(restored)
      .filter(({ accountId }) => !linksOf(present).some((link) => link.accountId === accountId))
      .map(
        ({ providerId, label }) => `${restored.name}’s ${PROVIDER_NAMES[providerId as ProviderId]} account ${label}`,
      ),
  );
}

async function keepTwoStep(tx: WriteTx, pair: Pair): Promise<string[]> {
  const { id: userId, name, authenticator: earlier } = pair.restored;
  const kept = authenticatorToKeep(pair);
  await tx.authenticator.deleteMany({ where: { userId } });
  if (kept) await tx.authenticator.create({ data: kept });

  if (!earlier) return kept ? [`${name}’s sign-in without a second step`] : [];
  if (earlier.key !== kept?.key) return [`${name}’s earlier second step`];
  const isAnySpent = earlier.recoveryHashes.some((hash) => !kept.recoveryHashes.includes(hash));
  return isAnySpent ? [`${name}’s earlier recovery codes`] : [];
}

function authenticatorToKeep({ restored, present, since }: Pair): Authenticator | null {
  const [earlier, now] = [restored.authenticator, present?.authenticator];
  if (earlier && earlier.key === now?.key) {
    // Either may be the newer, so a code that either has spent is spent.
    const inBoth = earlier.recoveryHashes.filter((hash) => now.recoveryHashes.includes(hash));
    const unspent = since(CHANGES_TWO_STEP) ? inBoth : earlier.recoveryHashes;
    const recoveryHashes = since(["staff.replace-recovery-codes"]) ? now.recoveryHashes : unspent;
    return { ...now, recoveryHashes, lastStep: Math.max(earlier.lastStep, now.lastStep) };
  }
  if (!since(CHANGES_TWO_STEP)) return earlier;
  if (now) return now;
  // Unless it was ended, another restore took the present one away, and with it which codes are left.
  return since(ENDS_KEY) ? null : earlier && { ...earlier, recoveryHashes: [] };
}
