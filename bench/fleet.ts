// Lists, search, deep pages and explanations over HTTP at full size and at a tenth.
import { setTimeout as sleep } from "node:timers/promises";
import type { App } from "@/lib/server/app";
import type { Db } from "@/lib/server/core/database/database";
import { unrestricted } from "@/lib/server/core/database/unrestricted";
import { createDatabase, startPostgres } from "@/lib/server/testing/postgres-server";
import { startServer, type Environment, type Server } from "@/lib/server/testing/process";
import { adminOf, embeddedEnvironment, withApp } from "./support/databases";
import { characterId, fillFleet, granteeOf, nameOf, vehicleId } from "./support/fill-fleet";
import { figure, percentile } from "./support/targets";

const FULL_SIZE = 100_000;
const WARM_UP = 50;
const REQUESTS = 300;

/** A route for each request, given a row to ask about. */
type Question = (row: number) => string;
interface Fleet {
  server: Server;
  /** For each question: its bare SQL's p95, and how to time it over HTTP. */
  questions: Map<string, { sql: number; time: Timer }>;
}
/** Times the request with this number. */
type Timer = (request: number) => Promise<number>;

const postgres = await startPostgres({ durable: true });
try {
  const tenth = await serve({ DATABASE_URL: await createDatabase(postgres.url) }, FULL_SIZE / 10);
  const full = await serve({ DATABASE_URL: await createDatabase(postgres.url) }, FULL_SIZE);
  console.log("PostgreSQL: 100,000 vehicles, 100,000 characters, 1,000,000 grants");
  for (const [name, { sql, time }] of full.questions) {
    const [atFull, atTenth] = await p95s(time, tenth.questions.get(name)!.time);
    figure(`${name}: p95 (bare SQL ${sql.toFixed(1)} ms)`, atFull!, "ms", { under: 50 });
    figure("  against a tenth of the data", atFull! / atTenth!, "times", { atMost: 2 });
  }
  await tenth.server.stop();
  await full.server.stop();
} finally {
  await postgres.remove();
}

const embedded = await serve(embeddedEnvironment(), FULL_SIZE / 10);
console.log("\nEmbedded: 10,000 vehicles, 10,000 characters, 100,000 grants");
for (const [name, { sql, time }] of embedded.questions)
  figure(`${name}: p95 (bare SQL ${sql.toFixed(1)} ms)`, (await p95s(time))[0]!, "ms");
await embedded.server.stop();

async function serve(environment: Environment, size: number): Promise<Fleet> {
  const rowFor = (request: number): number => (request * 7919) % size;
  const asked = await withApp(environment, async (app) => {
    await fillFleet(app.db, size);
    const asked = [];
    for (const [name, question] of await questionsFor(app, size)) {
      const [sql] = await p95s((request) => bareSqlTime(app, question(rowFor(request))));
      asked.push({ name, question, sql: sql! });
    }
    return asked;
  });

  const server = await startServer(environment);
  const { headers } = await adminOf(server);
  // A server that has just started is still loading its pages.
  await sleep(3000);
  const timerOf =
    (question: Question): Timer =>
    (request) =>
      timed(async () => answerOf(await fetch(`${server.url}/api/v1${question(rowFor(request))}`, { headers })));
  const questions = new Map(asked.map(({ name, question, sql }) => [name, { sql, time: timerOf(question) }]));
  return { server, questions };
}

async function questionsFor(app: App, size: number): Promise<Map<string, Question>> {
  const digits = (row: number): string => String(row).padStart(6, "0");
  const deepVehicles = await deepCursor(
    app.db,
    `json_build_array(search, id) AS key FROM "Vehicle" ORDER BY search, id`,
    size,
  );
  const deepGrants = await deepCursor(
    app.db,
    `json_build_array("givenAt", id) AS key FROM "Grant" ORDER BY "givenAt" DESC, id DESC`,
    size * 10,
  );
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
    ["Search grants by a plate and a reason", (row) => `/grants?search=shift ${digits(row)}`],
    ["Search grants by a name and a reason", (row) => `/grants?search=${nameOf(row)} shift`],
    ["Search grants by a common reason", () => "/grants?search=shift work"],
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
  const [row] = await unrestricted(db).$queryRawUnsafe<{ key: unknown }[]>(
    `SELECT ${ordered} OFFSET ${rows * 0.9} LIMIT 1`,
  );
  return Buffer.from(JSON.stringify(row!.key)).toString("base64url");
}

/** The timers take turns, so that a slow spell of the machine falls on all of them. */
async function p95s(...timers: Timer[]): Promise<number[]> {
  const times = timers.map((): number[] => []);
  for (let request = 0; request < WARM_UP + REQUESTS; request++) {
    for (const [index, time] of timers.entries()) times[index]!.push(await time(request));
  }
  return times.map((each) => percentile(each.slice(WARM_UP), 0.95));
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
  app.db = app.store.db = unrestricted(db).$extends({
    query: {
      $queryRaw({ args, query }) {
        queries.push(() => db.$queryRaw(args));
        return query(args);
      },
    },
  }) as unknown as Db;
  await answerOf(
    await app.fetch(
      new Request(`http://motorpool/api/v1${route}`, { headers: { authorization: `Bearer ${app.commandToken}` } }),
    ),
  );
  app.db = app.store.db = db;
  return timed(() => Promise.all(queries.map((query) => query())));
}
