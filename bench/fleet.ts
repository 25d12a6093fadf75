// Lists, search, deep pages and explanations over HTTP at full size and at a tenth, and a large import.
import { setTimeout as sleep } from "node:timers/promises";
import type { Api } from "@/lib/api/contract";
import type { App } from "@/lib/server/app";
import type { Db } from "@/lib/server/database/database";
import { createDatabase, startPostgres } from "@/lib/server/testing/postgres-server";
import { startServer, type Environment } from "@/lib/server/testing/process";
import { adminOf, embeddedEnvironment, withApp } from "./support/databases";
import { characterId, fillFleet, granteeOf, nameOf, vehicleId } from "./support/fill-fleet";
import { figure, percentile } from "./support/targets";

const FULL_SIZE = 100_000;
const WARM_UP = 50;
const REQUESTS = 300;

/** A route for each request, given a row to ask about. */
type Question = (row: number) => string;
interface Timing {
  http: number;
  sql: number;
}
interface Run {
  timings: Map<string, Timing>;
  importSeconds: number;
  longestSilenceSeconds: number;
}

const postgres = await startPostgres({ durable: true });
try {
  const tenth = await measure({ DATABASE_URL: await createDatabase(postgres.url) }, FULL_SIZE / 10);
  const full = await measure({ DATABASE_URL: await createDatabase(postgres.url) }, FULL_SIZE);
  console.log("PostgreSQL: 100,000 vehicles, 100,000 characters, 1,000,000 grants");
  for (const [name, { http, sql }] of full.timings) {
    figure(`${name}: p95 (bare SQL ${sql.toFixed(1)} ms)`, http, "ms", { under: 50 });
    figure("  against a tenth of the data", http / tenth.timings.get(name)!.http, "times", { atMost: 2 });
  }
  figure("Import of 100,000 grants", full.importSeconds, "s", { under: 30 });
  figure("  longest wait for progress", full.longestSilenceSeconds, "s");
} finally {
  await postgres.remove();
}

const embedded = await measure(embeddedEnvironment(), FULL_SIZE / 10);
console.log("\nEmbedded: 10,000 vehicles, 10,000 characters, 100,000 grants");
for (const [name, { http, sql }] of embedded.timings)
  figure(`${name}: p95 (bare SQL ${sql.toFixed(1)} ms)`, http, "ms");
figure("Import of 10,000 grants", embedded.importSeconds, "s");

async function measure(environment: Environment, size: number): Promise<Run> {
  const { questions, sqlTimes } = await withApp(environment, async (app) => {
    await fillFleet(app.db, size);
    const questions = await questionsFor(app, size);
    const sqlTimes = new Map<string, number>();
    for (const [name, question] of questions)
      sqlTimes.set(name, await p95(size, (row) => bareSqlTime(app, question(row))));
    return { questions, sqlTimes };
  });

  const server = await startServer(environment);
  const { api, headers } = await adminOf(server);
  // A server that has just started is still loading its pages.
  await sleep(3000);
  const timings = new Map<string, Timing>();
  for (const [name, question] of questions) {
    const http = await p95(size, (row) =>
      timed(async () => answerOf(await fetch(`${server.url}/api/v1${question(row)}`, { headers }))),
    );
    timings.set(name, { http, sql: sqlTimes.get(name)! });
  }
  const imported = await importGrants(api, size);
  await server.stop();
  return { timings, ...imported };
}

async function questionsFor(app: App, size: number): Promise<Map<string, Question>> {
  const digits = (row: number): string => String(row).padStart(6, "0");
  const deepVehicles = await deepCursor(
    app.db,
    `json_build_array(search, id) AS key FROM "Vehicle" ORDER BY search, id`,
    size,
  );
  const deepGrants = await deepCursor(app.db, `json_build_array(id) AS key FROM "Grant" ORDER BY id DESC`, size * 10);
  return new Map<string, Question>([
    ["List vehicles", () => "/vehicles"],
    ["List characters", () => "/characters"],
    ["List grants", () => "/grants"],
    ["List grants about to end", () => "/grants?status=ending&sort=ends&direction=asc"],
    ["Search vehicles by part of a plate", (row) => `/vehicles?search=${digits(row).slice(1)}`],
    ["Search vehicles by owner's name", (row) => `/vehicles?search=${nameOf(row)}`],
    ["Search characters by name", (row) => `/characters?search=${nameOf(row).toUpperCase()}`],
    ["Search characters by Steam ID", (row) => `/characters?search=${76561197960265728n + BigInt(row * 7919)}`],
    ["Search grants by plate", (row) => `/grants?search=${digits(row)}`],
    ["Search grants by name", (row) => `/grants?search=${nameOf(row)}`],
    ["Search everything", (row) => `/search?search=${nameOf(row)}`],
    ["Deep page of vehicles", () => `/vehicles?cursor=${deepVehicles}`],
    ["Deep page of grants", () => `/grants?cursor=${deepGrants}`],
    [
      "Explain access",
      (row) => `/access?vehicleId=${vehicleId(row)}&characterId=${characterId(granteeOf(row) % size)}&level=Drive`,
    ],
  ]);
}

/** The cursor of the page that starts nine tenths of the way down. */
async function deepCursor(db: Db, ordered: string, rows: number): Promise<string> {
  const [row] = await db.$queryRawUnsafe<{ key: unknown }[]>(`SELECT ${ordered} OFFSET ${rows * 0.9} LIMIT 1`);
  return Buffer.from(JSON.stringify(row!.key)).toString("base64url");
}

async function p95(size: number, time: (row: number) => Promise<number>): Promise<number> {
  const times = [];
  for (let request = 0; request < WARM_UP + REQUESTS; request++) times.push(await time((request * 7919) % size));
  return percentile(times.slice(WARM_UP), 0.95);
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** A quick failure or an empty list must not pass for a quick answer. */
async function answerOf(response: Response): Promise<void> {
  const answer = (await response.json()) as { items?: unknown[] };
  if (!response.ok || answer.items?.length === 0) throw new Error(`${response.url}: ${JSON.stringify(answer)}`);
}

/** Notes the SQL that a route runs, then times that alone. */
async function bareSqlTime(app: App, route: string): Promise<number> {
  const { db } = app;
  const queries: (() => Promise<unknown>)[] = [];
  app.db = db.$extends({
    query: {
      $queryRaw({ args, query }) {
        queries.push(() => db.$queryRaw(args));
        return query(args);
      },
    },
  }) as Db;
  await answerOf(
    await app.fetch(
      new Request(`http://motorpool/api/v1${route}`, { headers: { authorization: `Bearer ${app.commandToken}` } }),
    ),
  );
  app.db = db;
  return timed(() => Promise.all(queries.map((query) => query())));
}

async function importGrants(api: Api, size: number): Promise<Omit<Run, "timings">> {
  const rows = Array.from(
    { length: size },
    (_, row) =>
      `${vehicleId(row)},${characterId((granteeOf(row) + 1) % size)},Drive,2099-01-${10 + (row % 20)},Imported`,
  );
  const file = new File([["Vehicle,Character,Level,Expires,Reason", ...rows].join("\n")], "grants.csv");
  const moments = [performance.now()];
  let created = 0;
  for await (const event of await api.sheets.import({ kind: "grants", file })) {
    moments.push(performance.now());
    if (event.type === "finished") created = event.report.counts.create;
  }
  if (created !== size) throw new Error(`The import created ${created} of ${size} grants.`);
  return {
    importSeconds: (moments.at(-1)! - moments[0]!) / 1000,
    longestSilenceSeconds: Math.max(...moments.slice(1).map((moment, index) => moment - moments[index]!)) / 1000,
  };
}
