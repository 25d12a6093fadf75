// Full game servers report while staff watch, a rule frees their ghosts' seats, and a webhook hears of it. `--minutes 1` is a
// short run. `--embedded` measures one instance on the embedded database, in place of two on a PostgreSQL server.
import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { API_PREFIX, connect } from "@/lib/api/connect";
import type { Outputs } from "@/lib/api/contract";
import type { HostUpdate } from "@/lib/api/contract/desk";
import type { LiveEvent } from "@/lib/api/live";
import { COMMAND_KINDS, type Acknowledgement } from "@/lib/protocol/commands";
import { REPORT_LIMITS } from "@/lib/protocol/limits";
import { createDatabase, startPostgres } from "@/lib/server/testing/postgres-server";
import { startServer, type Server } from "@/lib/server/testing/process";
import { startReceiver } from "@/lib/server/testing/receiver";
import { BusyServer, PLAYERS } from "./support/busy-server";
import { adminOf, embeddedEnvironment } from "./support/databases";
import { figure, percentile } from "./support/targets";

const HOSTS = 20;
const STREAMS = 50;
const REPORT_EVERY_MS = 500;
/** Until then each character's list of changes is still filling, so growth says nothing. */
const MINUTES_TO_JUDGE_MEMORY = 5;
const RECORDED_WITHIN_MS = 20_000;

const { values: options } = parseArgs({
  options: { minutes: { type: "string", default: "10" }, embedded: { type: "boolean" } },
});
const minutes = Number(options.minutes);
if (!(minutes > 0)) throw new Error("--minutes takes a number above 0.");
const duration = minutes * 60_000;

function post({ url }: Server, key: string, body: object): Promise<Response> {
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
  return fetch(`${url}${API_PREFIX}/host/reports`, { method: "POST", headers, body: JSON.stringify(body) });
}

async function openStream({ url }: Server, headers: { cookie: string }): Promise<IncomingMessage> {
  const [response] = (await once(get(`${url}${API_PREFIX}/events`, { headers }), "response")) as [IncomingMessage];
  return response.on("error", () => {});
}

/** In megabytes, from the probe's lines: the second quarter of the run against the last. */
function memoryFigures(name: string, server: Server, startedAt: number): void {
  const samples = [...server.output().matchAll(/^memory (\d+) (\d+) (\d+)$/gm)];
  const inQuarter = (quarter: number): RegExpExecArray[] =>
    samples.filter(([, at]) => Math.ceil((4 * (Number(at) - startedAt)) / duration) === quarter);
  for (const [kind, column, allowed] of [["live memory", 2, 5] as const, ["resident memory", 3, 10] as const]) {
    const megabytes = (quarter: number): number[] =>
      inQuarter(quarter).map((sample) => Number(sample[column]) / 2 ** 20);
    const [early, late] = [megabytes(2), megabytes(4)];
    const growth = 100 * (percentile(late, 0.5) / percentile(early, 0.5) - 1);
    figure(`${name}: ${kind} in the last quarter`, percentile(late, 0.5), "MB");
    figure(
      "  growth since the second quarter",
      growth,
      "%",
      minutes < MINUTES_TO_JUDGE_MEMORY ? undefined : { atMost: allowed },
    );
  }
}

async function timeRefusal(name: string, status: number, send: () => Promise<Response>): Promise<void> {
  const times = [];
  for (let tries = 0; tries < 5 * REPORT_LIMITS.perSecond && times.length < 5; tries++) {
    const started = performance.now();
    const response = await send();
    await response.arrayBuffer();
    if (response.status === status) times.push(performance.now() - started);
  }
  figure(`${name} is refused with ${status}, median`, percentile(times, 0.5), "ms", { under: 100 });
}

const postgres = options.embedded ? undefined : await startPostgres({ durable: true });
const discord = await startReceiver();
const environment = {
  ...embeddedEnvironment(),
  MOTORPOOL_WEBHOOK_ALLOW: "127.0.0.1",
  ...(postgres && { DATABASE_URL: await createDatabase(postgres.url) }),
};
const probed = {
  ...environment,
  NODE_OPTIONS: `--import ${import.meta.resolve("./support/memory-probe.js")}`,
};
const servers: Server[] = [];

try {
  while (servers.length < (postgres ? 2 : 1)) servers.push(await startServer(probed));
  const instances = [...servers];
  const first = instances[0]!;
  const { api, headers } = await adminOf(first);
  await api.webhooks.create({ name: "Staff", kind: "discord", url: discord.url });
  const hosts = [];
  for (let number = 0; number < HOSTS; number++) {
    const { id, key } = await api.hosts.create({ name: `Server ${number}` });
    const game = new BusyServer(number);
    await game.upload(connect({ origin: first.url, headers: { authorization: `Bearer ${key}` } }).host);
    await api.rules.set({ hostId: id, code: "ghost-occupant", mode: "after", seconds: 2 });
    hosts.push({ id, key, game, offset: (number * REPORT_EVERY_MS) / HOSTS });
  }

  // A delay counts from when the report was due, so that a slow answer cannot hide the reports that it held up.
  let started = 0;
  const offsets = new Map(hosts.map(({ id, offset }) => [id, offset]));
  const dueAt = (hostId: string, sequence: number): number =>
    started + offsets.get(hostId)! + sequence * REPORT_EVERY_MS;
  const delays: number[] = [];
  const streams = [];
  for (let number = 0; number < STREAMS; number++) {
    const stream = await openStream(instances[number % instances.length]!, headers);
    streams.push(stream);
    createInterface({ input: stream })
      .on("error", () => {})
      .on("line", (line) => {
        const event = line.startsWith("data:") && (JSON.parse(line.slice(5)) as LiveEvent<HostUpdate>);
        if (event && event.topic === "report")
          delays.push(performance.now() - dueAt(event.data.hostId, event.data.pulse.sequence));
      });
  }
  const neverRead = (await openStream(first, headers)).pause();

  console.log(
    `${HOSTS} hosts of ${PLAYERS} players and vehicles, ${STREAMS} streams and a stalled one, ${minutes} min`,
  );
  started = performance.now();
  const reportsEach = Math.round(duration / REPORT_EVERY_MS);
  let refused = 0;
  const commandIds = new Set<string>();
  await Promise.all(
    hosts.map(async ({ id, key, game }) => {
      let acknowledgements: Acknowledgement[] = [];
      for (let sequence = 0; sequence < reportsEach; sequence++) {
        await sleep(Math.max(0, dueAt(id, sequence) - performance.now()));
        const header = { bootId: "bench", sequence, supports: COMMAND_KINDS, acknowledgements };
        const report = { ...header, ...game.report((sequence * REPORT_EVERY_MS) / 1000) };
        const response = await post(instances[sequence % instances.length]!, key, report);
        const { accepted, commands = [] } = (await response.json()) as Partial<Outputs["host"]["report"]>;
        if (!accepted) refused++;
        acknowledgements = commands.map(({ id }) => ({ id, outcome: "done" }));
        for (const { id } of commands) commandIds.add(id);
      }
    }),
  );
  await sleep(1000);
  for (const stream of [...streams, neverRead]) stream.destroy();

  figure("From report to stream, median", percentile(delays, 0.5), "ms");
  figure("From report to stream, p95", percentile(delays, 0.95), "ms", { under: 250 });
  figure("From report to stream, p99", percentile(delays, 0.99), "ms");
  figure("Reports not accepted", refused, "", { atMost: 0 });
  figure("Reports that reached each stream", (100 * delays.length) / (HOSTS * reportsEach * STREAMS), "%", {
    atLeast: 99.9,
  });
  figure("Seats that a rule asked to free", commandIds.size, "", { atLeast: 1 });
  figure("Messages to the webhook", discord.received.length, "", { atLeast: 1 });
  instances.forEach((server, index) =>
    memoryFigures(`Instance ${index + 1}`, server, performance.timeOrigin + started),
  );

  // Of one host's players, whose findings are old enough to have been recorded.
  const recorded = [];
  for (const { id: characterId } of hosts[0]!.game.report(0).characters) {
    for (const { host, code, startedAt: at } of (await api.desk.history({ characterId })).findings) {
      if (Date.parse(at) > performance.timeOrigin + started + duration - RECORDED_WITHIN_MS) continue;
      recorded.push((await api.replays.ofFinding({ hostId: host.id, characterId, code, at })).replay?.id);
    }
  }
  figure(
    `Of ${recorded.length} findings, with a recording`,
    (100 * recorded.filter(Boolean).length) / recorded.length,
    "%",
    {
      atLeast: 100,
    },
  );

  if (postgres) {
    servers.push(await startServer(environment));
    const [readyAt, late] = [performance.now(), connect({ origin: servers.at(-1)!.url, headers })];
    const seconds = (): number => (performance.now() - readyAt) / 1000;
    while (seconds() < 60 && (await late.hosts.list({})).items.some(({ supports }) => !supports)) await sleep(20);
    figure("A new instance has every host's report, from being ready", seconds(), "s", { under: 5 });
  }

  const { key, game } = hosts[0]!;
  const repeat = { bootId: "bench", sequence: 0, ...game.report(0) };
  await timeRefusal("A bad report", 400, () => post(first, key, { ...repeat, sequence: "first" }));
  await timeRefusal("A report past the size", 413, () =>
    post(first, key, { padding: "x".repeat(REPORT_LIMITS.bytes) }),
  );
  await timeRefusal("A report past the rate", 429, () => post(first, key, repeat));
} finally {
  await Promise.all(servers.map((server) => server.stop()));
  await Promise.all([postgres?.remove(), discord.stop()]);
}
