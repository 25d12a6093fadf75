import { pipeline } from "node:stream";
import { createInterface } from "node:readline";
import { createGunzip } from "node:zlib";
import * as z from "zod";
import type { Tx } from "@/lib/server/database/database";
import { readMigrations } from "@/lib/server/database/migrate";
import { texts } from "@/lib/server/database/sql";
import { OperatorError } from "@/lib/server/errors";

// A backup is gzipped lines of JSON: a header, batches of `{"table", "rows"}`, and an end.

export const FORMAT = "motorpool.backup/1";
export const END = '{"end":true}';

const headerSchema = z.object({
  format: z.literal(FORMAT),
  version: z.string(),
  createdAt: z.string(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })).min(1),
});
export type Header = z.infer<typeof headerSchema>;

/** A leaked backup must not let anyone in as a signed-in user. */
export const NOT_BACKED_UP = ["Session", "Verification", "SigningSecret"];

/** The names of all that migrations create, so that nothing else in a shared database is touched. */
export function createdByMigrations(kind: "TABLE" | "TYPE"): string[] {
  const creation = new RegExp(`CREATE ${kind} "(\\w+)"`, "g");
  return readMigrations().flatMap(({ sql }) => [...sql.matchAll(creation)].map(([, name]) => name!));
}

export function ownTables(tx: Tx): Promise<{ name: string; types: string[] }[]> {
  return tx.$queryRaw`
    SELECT table_name::text AS name, array_agg(DISTINCT data_type::text) AS types FROM information_schema.columns
    WHERE table_schema = current_schema() AND table_name::text = ANY(${texts(createdByMigrations("TABLE"))})
    GROUP BY 1 ORDER BY 1`;
}

export function damaged(cause: string): OperatorError {
  return new OperatorError(`This file is damaged, or is not a Motorpool backup: ${cause}. Nothing was changed.`);
}

async function* linesOf(file: Blob): AsyncGenerator<string> {
  // A failure reaches the reader through the stream, so the callback has nothing to do.
  const input = pipeline(file.stream() as unknown as AsyncIterable<Uint8Array>, createGunzip(), () => {});
  try {
    yield* createInterface({ input });
  } catch (error) {
    throw damaged((error as Error).message);
  } finally {
    input.on("error", () => {}).destroy();
  }
}

function parseHeader(line: string): Header {
  const format = /^\{"format":"(motorpool\.backup\/\d+)"/.exec(line)?.[1];
  if (format && format !== FORMAT)
    throw new OperatorError(
      `This backup is in the format ${format}, from a newer Motorpool. Upgrade Motorpool to restore it.`,
    );
  try {
    return headerSchema.parse(JSON.parse(line));
  } catch {
    throw damaged("it has no header");
  }
}

/** Reads to the end, where gzip's checksum is, handing over each batch as text for PostgreSQL to parse. */
export async function readBackup(
  file: Blob,
  onBatch?: (table: string, batch: string) => Promise<void>,
): Promise<Header> {
  let header: Header | undefined;
  let ended = false;
  for await (const line of linesOf(file)) {
    const table = /^\{"table":"(\w+)"/.exec(line)?.[1];
    if (!header) header = parseHeader(line);
    else if (ended || (!table && line !== END)) throw damaged("it has a line that is not rows");
    else if (table) await onBatch?.(table, line);
    else ended = true;
  }
  if (!header || !ended) throw damaged("it stops before its end");
  return header;
}
