import type { Receipt } from "@/lib/api/contract/base";
import { PROVIDER_NAMES, type ProviderId } from "@/lib/api/providers";
import { PASSWORD_PROVIDER } from "@/lib/server/core/accounts";
import type { CallingWriter } from "@/lib/server/core/caller";
import { write, type Entry } from "@/lib/server/core/changes/write";
import type { Tx, WriteTx } from "@/lib/server/core/database/database";
import type { User } from "@/lib/server/core/database/generated/client";
import { conflict } from "@/lib/server/core/errors";
import { signedInUserId } from "@/lib/server/staff/identify";
import type { Identity } from "./provider";

/** By the provider's id for the account alone. An email address proves nothing. */
export function holderOf(tx: Tx, { providerId, accountId }: Identity): Promise<User | null> {
  return tx.user.findFirst({ where: { accounts: { some: { providerId, accountId } } } });
}

export async function linkAccount(tx: WriteTx, user: User, identity: Identity): Promise<Entry> {
  const { providerId, label } = identity;
  const provider = PROVIDER_NAMES[providerId];
  const holder = await holderOf(tx, identity);
  if (holder && holder.id !== user.id) throw conflict(`That ${provider} account is linked to another member of staff.`);
  if (!holder) {
    if (await tx.account.count({ where: { userId: user.id, providerId } }))
      throw conflict(`Another ${provider} account is linked to you already.`);
    await tx.account.create({ data: { userId: user.id, ...identity } });
  }
  const summary = `${user.name} linked the ${provider} account ${label}.`;
  return { action: "staff.link", subjectId: user.id, summary, after: identity };
}

export function unlinkAccount(writer: CallingWriter, providerId: ProviderId, enabled: ProviderId[]): Promise<Receipt> {
  const userId = signedInUserId(writer.caller);
  const provider = PROVIDER_NAMES[providerId];
  return write(writer, async ({ tx, actor }) => {
    const account = await tx.account.findFirst({ where: { userId, providerId } });
    if (!account) return { unchanged: `No ${provider} account is linked.` };
    await tx.account.delete({ where: { id: account.id } });
    if ((await tx.account.count({ where: { userId, providerId: { in: [PASSWORD_PROVIDER, ...enabled] } } })) === 0)
      throw conflict("That would leave you no way to sign in. Set a password first.");
    // Whoever else had that account may be signed in with it.
    await tx.session.deleteMany({ where: { userId, id: { not: writer.caller.sessionId } } });
    const { accountId, label } = account;
    const summary = `${actor.name} unlinked the ${provider} account ${label}.`;
    return { action: "staff.unlink", subjectId: userId, summary, before: { providerId, accountId, label } };
  });
}
