import type { Tx } from "@/lib/server/database/database";

/** Its findings and rescues go with it. */
export async function removeDemoHost(tx: Tx): Promise<void> {
  await tx.host.deleteMany({ where: { demo: true } });
}
