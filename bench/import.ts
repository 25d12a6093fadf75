// A large import over HTTP, beside a bare insert of the same rows.
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { createDatabase, startPostgres } from "@/lib/server/testing/postgres-server";
import { startServer, type Environment } from "@/lib/server/testing/process";
import { adminOf, embeddedEnvironment, withApp } from "./support/databases";
import { characterId, fillFleet, granteeOf, vehicleId } from "./support/fill-fleet";
import { figure, percentile } from "./support/targets";

const FULL_SIZE = 100_000;
const RUNS = 3;

type Row = [vehicleId: string, characterId: string, expiresAt: string];

const postgres = await startPostgres({ durable: true });
try {
  const filled = await createDatabase(postgres.url);
  await withApp({ DATABASE_URL: filled }, (app) => fillFleet(app.db, FULL_SIZE));
  const rows = rowsFor(FULL_SIZE);
  const [bare, imports, waits]: [number[], number[], number[]] = [[], [], []];
  // In turns, so that a slow spell of the machine falls on both.
  for (let run = 0; run < RUNS; run++) {
    bare.push(await onCopy(filled, (url) => insertBare(url, rows)));
    const { seconds, longestWait } = await onCopy(filled, (url) => importSheet({ DATABASE_URL: url }, rows));
    imports.push(seconds);
    waits.push(longestWait);
  }
  const median = (samples: number[]): number => percentile(samples, 0.5);
  console.log("PostgreSQL: 100,000 grants into a fleet of 1,000,000");
  figure("Bare insert", median(bare), "s");
  figure("Import", median(imports), "s", { under: 30 });
  figure("  against the bare insert", median(imports) / median(bare), "times", { atMost: 3 });
  figure("  longest wait for progress", Math.max(...waits), "s", { atMost: 1 });
} finally {
  await postgres.remove();
}

const embedded = embeddedEnvironment();
await withApp(embedded, (app) => fillFleet(app.db, FULL_SIZE / 10));
const { seconds, longestWait } = await importSheet(embedded, rowsFor(FULL_SIZE / 10));
console.log("\nEmbedded: 10,000 grants into a fleet of 100,000");
figure("Import", seconds, "s");
figure("  longest wait for progress", longestWait, "s", { atMost: 1 });

function rowsFor(size: number): Row[] {
  return Array.from({ length: size }, (_, row) => [
    vehicleId(row),
    characterId((granteeOf(row) + 1) % size),
    `2099-01-${10 + (row % 20)}`,
  ]);
}

async function query(url: string, text: string, values?: unknown[]): Promise<number> {
  const client = new pg.Client(url);
  await client.connect();
  const started = performance.now();
  await client.query(text, values).finally(() => client.end());
  return (performance.now() - started) / 1000;
}

/** Each run starts from the same tables and indexes. */
async function onCopy<Result>(url: string, use: (copy: string) => Promise<Result>): Promise<Result> {
  await query(postgres.url, `CREATE DATABASE copy TEMPLATE ${new URL(url).pathname.slice(1)} STRATEGY FILE_COPY`);
  return use(new URL("/copy", url).href).finally(() => query(postgres.url, "DROP DATABASE copy WITH (FORCE)"));
}

/** One statement into the real table, with its indexes and constraints. */
function insertBare(url: string, rows: Row[]): Promise<number> {
  return query(
    url,
    `INSERT INTO "Grant" ("vehicleId", "characterId", "expiresAt", level, reason, "givenBy", "givenAt", "startedAt", "startedIn")
     SELECT *, 'Drive', 'Imported', 'Avery Quinn', now(), now(), 1 FROM unnest($1::text[], $2::text[], $3::timestamptz[])`,
    [0, 1, 2].map((column) => rows.map((row) => row[column])),
  );
}

async function importSheet(environment: Environment, rows: Row[]): Promise<{ seconds: number; longestWait: number }> {
  const server = await startServer(environment);
  try {
    const { api } = await adminOf(server);
    // A server that has just started is still loading its pages.
    await sleep(3000);
    const lines = rows.map(([vehicle, character, expires]) => `${vehicle},${character},Drive,${expires},Imported`);
    const file = new File([["Vehicle,Character,Level,Expires,Reason", ...lines].join("\n")], "grants.csv");
    const moments = [performance.now()];
    let created = 0;
    for await (const event of await api.sheets.import({ kind: "grants", file })) {
      moments.push(performance.now());
      if (event.type === "finished") created = event.report.counts.create;
    }
    if (created !== rows.length) throw new Error(`The import created ${created} of ${rows.length} grants.`);
    const waits = moments.slice(1).map((moment, index) => moment - moments[index]!);
    return { seconds: (moments.at(-1)! - moments[0]!) / 1000, longestWait: Math.max(...waits) / 1000 };
  } finally {
    await server.stop();
  }
}
