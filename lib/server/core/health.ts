import type { Outputs } from "@/lib/api/contract";
import { isNearlyFull } from "./database/disk-space";
import { diskFull } from "./errors";
import { VERSION } from "./package";
import type { Store } from "./store";

/** Throws if the database is away, or if the embedded one is about to run out of room. */
export async function checkHealth({ db, kind }: Store, dataFolder: string): Promise<Outputs["system"]["health"]> {
  if (kind === "embedded" && isNearlyFull(dataFolder)) throw diskFull();
  await db.$queryRaw`SELECT 1`;
  return { status: "ok", database: kind, version: VERSION };
}
