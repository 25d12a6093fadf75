// How long game servers wait while an admin imports a large sheet into the embedded database.
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@/lib/api/connect";
import type { Api } from "@/lib/api/contract";
import { startServer } from "@/lib/server/testing/process";
import { BusyServer } from "../support/busy-server";
import { adminOf, embeddedEnvironment, withApp } from "../support/databases";
import { characterId, fillFleet, granteeOf, vehicleId } from "../support/fill-fleet";
import { figure, percentile } from "../support/targets";

const FLEET_SIZE = 10_000;
const GRANTS = 50_000;
const ASK_EVERY_MS = 50;
const NEW_HOSTS = 200;
const NEW_HOST_EVERY_MS = 250;

export async function measureDuringImport(): Promise<void> {
  const environment = embeddedEnvironment();
  await withApp(environment, (app) => fillFleet(app.db, FLEET_SIZE));
  const server = await startServer(environment);
  try {
    const { api } = await adminOf(server);
    const hosts: Api["host"][] = [];
    for (let index = 0; index < NEW_HOSTS; index++) {
      const { key } = await api.hosts.create({ name: `Server ${index}` });
      hosts.push(connect({ origin: server.url, headers: { authorization: `Bearer ${key}` } }).host);
    }
    const report = { bootId: "first", sequence: 1, ...new BusyServer(0).report(0) };

    const started = performance.now();
    const importing = importGrants(api);
    const [access, reports, ended] = await Promise.all([
      // No vehicle is asked about twice, and no key reports twice.
      timeUntil(importing, ASK_EVERY_MS, FLEET_SIZE, (row) =>
        hosts[0]!.access({
          vehicleId: vehicleId(row),
          characterId: characterId(granteeOf(row) % FLEET_SIZE),
          level: "Drive",
        }),
      ),
      timeUntil(importing, NEW_HOST_EVERY_MS, NEW_HOSTS - 1, (index) => hosts[index + 1]!.report(report)),
      importing.then(() => performance.now()),
    ]);

    figure("Importing 50,000 grants into the embedded database", (ended - started) / 1000, "s");
    for (const [name, times] of Object.entries({ "/host/access": access, "a first report": reports })) {
      figure(`  meanwhile, ${name}: p95 of ${times.length}`, percentile(times, 0.95), "ms", { under: 100 });
      figure("    the slowest", Math.max(...times), "ms");
    }
  } finally {
    await server.stop();
  }
}

/** With a preview first, as the page does it. */
async function importGrants(api: Api): Promise<void> {
  const rows = Array.from({ length: GRANTS }, (_, row) => {
    const holder = (row + 1 + Math.floor(row / FLEET_SIZE)) % FLEET_SIZE;
    return `${vehicleId(row % FLEET_SIZE)},${characterId(holder)},Drive,Imported`;
  });
  const file = new File([["Vehicle,Character,Level,Reason", ...rows].join("\n")], "grants.csv");
  const sheet = { kind: "grants", file, maxRows: 100 } as const;
  const { fingerprint } = await api.sheets.preview(sheet);
  for await (const event of await api.sheets.import({ ...sheet, fingerprint }))
    if (event.type === "finished" && event.report.receipt?.change) return;
  throw new Error("The sheet was not imported.");
}

/** Sends at a steady rate without waiting for answers, so that a stall counts for every request that it holds up. */
async function timeUntil(
  end: Promise<unknown>,
  everyMs: number,
  limit: number,
  send: (index: number) => Promise<unknown>,
): Promise<number[]> {
  const ended = Promise.allSettled([end]).then(() => true);
  const times: Promise<number>[] = [];
  while (times.length < limit && !(await Promise.race([ended, sleep(everyMs, false)]))) {
    const started = performance.now();
    times.push(send(times.length).then(() => performance.now() - started));
  }
  return Promise.all(times);
}
