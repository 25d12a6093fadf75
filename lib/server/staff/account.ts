import type { OwnAccount } from "@/lib/api/contract/account";
import { PROVIDERS, type ProviderId } from "@/lib/api/providers";
import { isTwoStepRequired, passwordOf } from "@/lib/server/core/accounts";
import type { Caller } from "@/lib/server/core/caller";
import type { Tx } from "@/lib/server/core/database/database";
import { signedInUserId } from "./identify";

export async function readAccount(tx: Tx, caller: Caller, enabled: ProviderId[]): Promise<OwnAccount> {
  const { accounts, authenticator } = await tx.user.findUniqueOrThrow({
    where: { id: signedInUserId(caller) },
    include: { accounts: true, authenticator: true },
  });
  const providers = PROVIDERS.map((provider) => {
    const account = accounts.find(({ providerId }) => providerId === provider);
    const linked = account ? { label: account.label!, at: account.createdAt.toISOString() } : null;
    return { provider, enabled: enabled.includes(provider), linked };
  });
  return {
    hasPassword: passwordOf(accounts) !== undefined,
    providers: providers.filter(({ enabled, linked }) => enabled || linked),
    twoStep: authenticator && {
      since: authenticator.createdAt.toISOString(),
      recoveryCodesLeft: authenticator.recoveryHashes.length,
    },
    twoStepRequired: await isTwoStepRequired(tx),
  };
}
