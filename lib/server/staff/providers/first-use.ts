import type { Tx } from "@/lib/server/core/database/database";

/** Instances' clocks differ, and one that runs ahead must not forget what another would still accept. */
const KEPT_LONGER_MS = 3_600_000;

/** True once for a value, whichever instance asks. The caller must itself refuse the value from `expiresAt` on. */
export async function isFirstUse(tx: Tx, id: string, expiresAt: Date): Promise<boolean> {
  await tx.verification.deleteMany({ where: { expiresAt: { lt: new Date(Date.now() - KEPT_LONGER_MS) } } });
  const data = { id, identifier: id, value: "used", expiresAt };
  return (await tx.verification.createMany({ data, skipDuplicates: true })).count > 0;
}
