// Checked by tsc: each line that is expected to be an error fails the build if it ever compiles.
import type { Change } from "@/lib/server/core/changes/write";
import type { Db } from "./database";

export async function onlyWriteChangesTheRecord(db: Db, { tx }: Change): Promise<void> {
  await tx.vehicle.deleteMany();
  await db.session.deleteMany();
  await db.host.updateMany({ where: {}, data: { lastSeenAt: new Date() } });
  // @ts-expect-error A vehicle is part of the record.
  await db.vehicle.deleteMany();
  // @ts-expect-error So is a host's name.
  await db.host.updateMany({ where: {}, data: { name: "Uptown" } });
  // @ts-expect-error SQL could write anything.
  await db.$executeRaw`DELETE FROM "Grant"`;
  // @ts-expect-error A transaction of one's own is no change.
  await db.$transaction((own) => own.grant.deleteMany());
}
