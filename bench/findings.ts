// What the desk reads and writes with a million findings on record, on both databases.
// `npm run bench -- findings 20000` uses that many, and `--explain` also prints the plan of each query on PostgreSQL.
import { parseArgs } from "node:util";
import { FINDING_CAUSES, FINDING_CODES } from "@/lib/diagnosis/findings";
import { KEPT_FOR_DAYS } from "@/lib/diagnosis/retention";
import type { App } from "@/lib/server/app";
import { onEachTable } from "@/lib/server/backup/format";
import type { Db } from "@/lib/server/core/database/database";
import { sql, texts, type Sql } from "@/lib/server/core/database/sql";
import { unrestricted } from "@/lib/server/core/database/unrestricted";
import { countFindings, deleteOldRecords, historyOf } from "@/lib/server/hosts/desk/history";
import { searchPastPlayers } from "@/lib/server/hosts/desk/past-players";
import { readStatistics } from "@/lib/server/hosts/desk/statistics";
import { createDatabase, startPostgres } from "@/lib/server/testing/postgres-server";
import { embeddedEnvironment, withApp } from "./support/databases";
import { figure, percentile } from "./support/targets";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { explain: { type: "boolean" } } });
const size = Number(positionals[0] ?? 1_000_000);
const PLAYERS = Math.ceil(size / 50);
const PER_STATEMENT = 20_000;
const RUNS = 5;

const postgres = await startPostgres({ durable: true });
try {
  console.log(`PostgreSQL: ${size.toLocaleString("en")} findings`);
  await withApp({ ...embeddedEnvironment(), DATABASE_URL: await createDatabase(postgres.url) }, measure);
} finally {
  await postgres.remove();
}
console.log(`\nEmbedded: ${size.toLocaleString("en")} findings`);
await withApp(embeddedEnvironment(), measure);

/** Spread evenly over all that is kept, 20 hosts, 30 models and two causes of each code: the worst case for the sums. */
async function fill(db: Db): Promise<void> {
  const run = (statement: Sql): Promise<number> => unrestricted(db).$executeRaw(statement);
  await run(sql`INSERT INTO "Host" (id, name) SELECT 'host-' || n, 'Host ' || n FROM generate_series(0, 19) n`);
  const spacing = (KEPT_FOR_DAYS * 86_400) / size;
  for (let first = 0; first < size; first += PER_STATEMENT) {
    await run(sql`
      INSERT INTO "FindingRecord" ("hostId", "bootId", simulated, "characterId", code, cause, "vehicleId", "modelId", "startedAt", "endedAt")
      SELECT 'host-' || player % 20, 'boot', false, 'player-' || player, (${texts(FINDING_CODES)})[1 + n % ${FINDING_CODES.length}::int],
        (${texts(FINDING_CAUSES)})[1 + n / 7 % 2], 'vehicle', 'model-' || n / 3 % 30, at, at + n % 700 * interval '1 second'
      FROM generate_series(${first}::int, ${Math.min(first + PER_STATEMENT, size) - 1}::int) n,
        LATERAL (SELECT n % ${PLAYERS}::int AS player, now() - (${size}::int - n) * ${spacing}::float8 * interval '1 second' AS at) made`);
  }
  await run(sql`
    INSERT INTO "ReportedPlayer" ("characterId", "hostId", simulated, name, search, "seenAt", "stuckAt")
    SELECT 'player-' || n, 'host-' || n % 20, false, 'Guest ' || n, 'guest ' || n || E'\tplayer-' || n, now(), now()
    FROM generate_series(0, ${PLAYERS - 1}::int) n`);
  await onEachTable(db, "VACUUM ANALYZE");
}

/** A client that prints the plan of each query in SQL before it runs it. */
function explaining(db: Db): Db {
  async function $queryRaw(statement: Sql): Promise<unknown> {
    const plan = await db.$queryRaw<Record<string, string>[]>(sql`EXPLAIN ANALYZE ${statement}`);
    console.log(plan.map((row) => `    ${row["QUERY PLAN"]!.slice(0, 170)}`).join("\n"));
    return db.$queryRaw(statement);
  }
  return new Proxy(db, { get: (target, key) => (key === "$queryRaw" ? $queryRaw : Reflect.get(target, key)) });
}

async function measure({ db, desk, store }: App): Promise<void> {
  await fill(db);
  async function time(name: string, under: number, task: (db: Db) => Promise<unknown>): Promise<void> {
    const samples = [];
    for (let run = 0; run < RUNS; run++) {
      const started = performance.now();
      await task(db);
      samples.push(performance.now() - started);
    }
    figure(name, percentile(samples, 0.5), "ms", { under });
    if (values.explain && store.kind === "postgresql") await task(explaining(db));
  }

  const statistics = (days: number) => (db: Db) =>
    readStatistics(db, { days, zone: "Asia/Kathmandu", simulated: false }, Date.now());
  const search = (search: string) => (db: Db) => searchPastPlayers({ ...desk, db }, { search, present: [], limit: 30 });
  await time("Counts by model and cause", 100, (db) => countFindings(db, undefined));
  await time("Statistics of 14 days", 200, statistics(14));
  await time(`Statistics of ${KEPT_FOR_DAYS} days`, 1000, statistics(KEPT_FOR_DAYS));
  await time("One character's history", 100, () => historyOf(desk, "player-7"));
  await time(`One of ${PLAYERS.toLocaleString("en")} past players, by name`, 200, search("guest 177"));
  await time("A search that all of them match", 500, search("guest"));

  const header = { bootId: "boot", sequence: 1, simulated: false, supports: [], blindSpots: [] };
  await time("Saving 20 new findings", 100, () => {
    const finding = {
      id: "",
      code: "falling",
      cause: null,
      vehicle: "vehicle",
      seat: null,
      sightings: 3,
      agedOut: false,
    } as const;
    const findings = Array.from({ length: 20 }, (_, n) => ({ ...finding, who: `player-${n}`, since: Date.now() }));
    desk.findings.record("host-0", header, findings, null);
    return desk.findings.save();
  });
  let hours = 0;
  await time("Deleting the oldest hour", 1000, (db) => deleteOldRecords(db, Date.now() + ++hours * 3_600_000));
}
