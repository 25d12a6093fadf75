import { pipeline } from "node:stream";
import { createGzip } from "node:zlib";
import { inSnapshot, type Db, type Tx } from "@/lib/server/core/database/database";
import { appliedMigrations } from "@/lib/server/core/database/migrate";
import { computed, query, selectList } from "@/lib/server/core/database/select";
import { raw, sql } from "@/lib/server/core/database/sql";
import { VERSION } from "@/lib/server/core/package";
import { END, FORMAT, NOT_BACKED_UP, ownTables, type Header } from "./format";

/** Rows are put on a line until it is this long. */
const LINE_LENGTH = 4 * 1024 * 1024;

const AS_JSON = { row: computed<string>(sql`to_json(stored)::text`) };

/** Hands `save` one moment of the database. It reads tables as they are, so it also works before a migration. */
export function dump(db: Db, save: (bytes: AsyncIterable<Uint8Array>) => Promise<void>): Promise<void> {
  return inSnapshot(db, (tx) => save(dumpOf(tx)));
}

/** The transaction must be a snapshot, or a change. */
export function dumpOf(tx: Tx): AsyncIterable<Uint8Array> {
  return pipeline(lines(tx), createGzip({ level: 3 }), () => {});
}

async function* lines(tx: Tx): AsyncGenerator<string> {
  const header: Header = {
    format: FORMAT,
    version: VERSION,
    createdAt: new Date().toISOString(),
    migrations: await appliedMigrations(tx),
  };
  yield `${JSON.stringify(header)}\n`;

  for (const { name, types } of await ownTables(tx)) {
    if (NOT_BACKED_UP.includes(name)) continue;
    // A shape or a scenario can be megabytes. Recordings are many, and a few kilobytes each.
    const isHuge = types.includes("bytea") && name !== "Recording";
    const batchSize = isHuge ? 1 : types.includes("jsonb") || types.includes("json") ? 50 : 5000;
    await tx.$queryRaw`DECLARE rows NO SCROLL CURSOR FOR SELECT ${selectList(AS_JSON)} FROM ${raw(`"${name}"`)} stored`;
    for (;;) {
      const batch = await query(tx, AS_JSON, () => raw(`FETCH ${batchSize} FROM rows`));
      if (batch.length === 0) break;
      for (const rows of joined(batch.map(({ row }) => onOneLine(row)))) yield `{"table":"${name}","rows":[${rows}]}\n`;
    }
    await tx.$queryRaw`CLOSE rows`;
  }
  yield `${END}\n`;
}

/** However large a table's rows are, no line passes what a restore accepts. */
function* joined(rows: string[]): Generator<string> {
  let line = "";
  for (const row of rows) {
    if (line && line.length + row.length > LINE_LENGTH) {
      yield line;
      line = "";
    }
    line += line ? `,${row}` : row;
  }
  yield line;
}

/** JSON lets these two stand in a string, but newer versions of Node end a line at them. */
function onOneLine(json: string): string {
  return json.replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
}

export function backupName(label: string): string {
  return `${new Date().toISOString().replace(/[:.]/g, "-")}-${label}.backup.gz`;
}
