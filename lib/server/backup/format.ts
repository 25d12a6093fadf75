import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import * as z from "zod";
import type { Db, Tx } from "@/lib/server/core/database/database";
import { readMigrations } from "@/lib/server/core/database/migrate";
import { computed, select } from "@/lib/server/core/database/select";
import { sql, texts } from "@/lib/server/core/database/sql";
import { unrestricted } from "@/lib/server/core/database/unrestricted";
import { OperatorError } from "@/lib/server/core/errors";

// A backup is gzipped lines of JSON: a header, batches of `{"table", "rows"}`, and an end.

export const FORMAT = "motorpool.backup/1";
export const END = '{"end":true}';
const IS_END = /^\{\s*"end"\s*:\s*true\s*\}$/;
/** The largest row is a shape, which is written in hexadecimal at twice its size. */
const MAX_LINE_MB = 256;

const headerSchema = z.object({
  format: z.literal(FORMAT),
  version: z.string(),
  createdAt: z.iso.datetime({ offset: true }).transform((time) => new Date(time).toISOString()),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })).min(1),
});
export type Header = z.infer<typeof headerSchema>;

export const NOT_BACKED_UP = [
  // A leaked backup must not let anyone in as a signed-in user, nor post to the staff’s channel.
  "Session",
  "Verification",
  "SigningSecret",
  "WebhookAddress",
  // Triggers fill these again as the findings are loaded.
  "FindingsByModel",
  "FindingsByTime",
  // These describe the machines, and not the fleet.
  "BackupJob",
  "Instance",
];

/** The names of all that migrations create, so that nothing else in a shared database is touched. */
export function createdByMigrations(kind: "TABLE" | "TYPE"): string[] {
  const creation = new RegExp(`CREATE ${kind} "(\\w+)"`, "g");
  return readMigrations().flatMap(({ sql }) => [...sql.matchAll(creation)].map(([, name]) => name!));
}

export function ownTables(tx: Tx): Promise<{ name: string; types: string[] }[]> {
  // PostgreSQL's own catalogue is not in the schema.
  const selected = {
    name: computed<string>(sql`table_name::text`),
    types: computed<string[]>(sql`array_agg(DISTINCT data_type::text)`),
  };
  return select(
    tx,
    selected,
    sql`FROM information_schema.columns
    WHERE table_schema = current_schema() AND table_name::text = ANY(${texts(createdByMigrations("TABLE"))})
    GROUP BY 1 ORDER BY 1`,
  );
}

/** A statement for each, since the embedded database trims its log only between statements. */
export async function onEachTable(db: Db, command: "ANALYZE" | "VACUUM ANALYZE"): Promise<void> {
  for (const { name } of await ownTables(db)) await unrestricted(db).$executeRawUnsafe(`${command} "${name}"`);
}

export function damaged(cause: string): OperatorError {
  return new OperatorError(`This file is damaged, or is not a Motorpool backup: ${cause}. Nothing was changed.`);
}

/** Not `readline`, which holds a line of any length, and a thousand of them at once. */
async function* linesOf(file: Blob): AsyncGenerator<string> {
  // A failure reaches the reader through the stream, so the callback has nothing to do.
  const input = pipeline(file.stream() as unknown as AsyncIterable<Uint8Array>, createGunzip(), () => {});
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let parts: Buffer[] = [];
  let length = 0;
  try {
    for await (let chunk of input as AsyncIterable<Buffer>) {
      for (let end; (end = chunk.indexOf("\n")) >= 0; chunk = chunk.subarray(end + 1)) {
        const line = decoder.decode(Buffer.concat([...parts, chunk.subarray(0, end)]));
        [parts, length] = [[], 0];
        yield line;
      }
      parts.push(chunk);
      if ((length += chunk.length) > MAX_LINE_MB * 1024 * 1024)
        throw new Error(`it has a line of over ${MAX_LINE_MB} MB`);
    }
    yield decoder.decode(Buffer.concat(parts));
  } catch (error) {
    const { message } = error as Error;
    throw damaged(
      message === "incorrect header check" ? "it is not gzipped (if it was unpacked, gzip it again)" : message,
    );
  } finally {
    input.on("error", () => {}).destroy();
  }
}

function parseHeader(line: string): Header {
  const format = /^\{\s*"format"\s*:\s*"(motorpool\.backup\/\d+)"/.exec(line)?.[1];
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
  for await (const untrimmed of linesOf(file)) {
    const line = untrimmed.trim();
    if (!line) continue;
    const table = /^\{\s*"table"\s*:\s*"(\w+)"/.exec(line)?.[1];
    if (!header) header = parseHeader(line);
    else if (ended || (!table && !IS_END.test(line))) throw damaged("it has a line that is not rows");
    else if (table) await onBatch?.(table, line);
    else ended = true;
  }
  if (!header || !ended) throw damaged("it stops before its end");
  return header;
}
