import type { Db } from "./database";
import type { PrismaClient } from "./generated/client";

/** The client with every table writable. `.dependency-cruiser.js` lists the few files that may import this. */
export function unrestricted(db: Db): PrismaClient {
  return db as unknown as PrismaClient;
}
