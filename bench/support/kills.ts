import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@/lib/api/connect";
import type { Api } from "@/lib/api/contract";
import type { Receipt } from "@/lib/api/contract/base";
import type { Db } from "@/lib/server/core/database/database";
import { unrestricted } from "@/lib/server/core/database/unrestricted";
import { startServer, type Environment } from "@/lib/server/testing/process";
import { adminOf, withApp } from "./databases";
import { figure } from "./targets";

const IMPORT_ROWS = 1500;
const PEOPLE = ["ada", "bo", "cy"];

/** What callers were told, and what they were still waiting for. */
interface Ledger {
  receipts: Receipt[];
  importsCut: number;
}

export async function killWhileWriting(environment: Environment, kills: number): Promise<void> {
  const first = await startServer(environment);
  const { api, headers } = await adminOf(first);
  for (const id of PEOPLE) await api.characters.create({ id, name: id });
  await api.vehicles.create({ id: "car", plate: "CAR", modelId: (await api.models.create({ name: "Car" })).id });
  await first.stop();

  const ledger: Ledger = { receipts: [], importsCut: 0 };
  for (let round = 0; round < kills; round++) {
    const server = await startServer(environment);
    const api = connect({ origin: server.url, headers });
    const writers = [trade(api, ledger), importSheets(api, ledger, round)];
    // A writer that fails before its server is killed ends the benchmark.
    await Promise.race([...writers, momentToKill(ledger, round)]);
    await server.stop("SIGKILL");
    await Promise.allSettled(writers);
  }
  await withApp(environment, ({ db }) => audit(db, ledger));
}

/** Differs each round. It counts changes rather than time, so that a slow machine is also killed in mid-work. */
async function momentToKill({ receipts }: Ledger, round: number): Promise<void> {
  const enough = receipts.length + 1 + (round % 7);
  while (receipts.length < enough) await sleep(1);
  await sleep((round * 137) % 400);
}

/** A transfer ends an ownership and its grants, and starts another: three things that must happen together. */
async function trade(api: Api, { receipts }: Ledger): Promise<never> {
  let ownerId = (await api.vehicles.get({ id: "car" })).owner?.id ?? null;
  for (;;) {
    const [buyer, friend] = [1, 2].map((step) => PEOPLE[(PEOPLE.indexOf(ownerId!) + step) % PEOPLE.length]!);
    receipts.push(await api.vehicles.transfer({ id: "car", ownerId: buyer!, expectedOwnerId: ownerId }));
    ownerId = buyer!;
    receipts.push((await api.grants.create({ vehicleId: "car", characterId: friend, level: "Drive" })).receipt);
  }
}

async function importSheets(api: Api, ledger: Ledger, round: number): Promise<never> {
  for (let sheet = 0; ; sheet++) {
    const name = `sheet-${round}-${sheet}`;
    const rows = Array.from({ length: IMPORT_ROWS }, (_, row) => `${name}-${row},${name}`);
    const file = new File([["Id,Name", ...rows].join("\n")], "characters.csv");
    ledger.importsCut++;
    for await (const event of await api.sheets.import({ kind: "characters", file, reason: name })) {
      if (event.type !== "finished") continue;
      ledger.receipts.push(event.report.receipt!);
      ledger.importsCut--;
    }
    await sleep(150);
  }
}

async function audit(db: Db, { receipts, importsCut }: Ledger): Promise<void> {
  const count = async (rows: string): Promise<number> =>
    (await unrestricted(db).$queryRawUnsafe<{ count: number }[]>(`SELECT count(*)::int FROM (${rows}) counted`))[0]!
      .count;
  const differences = (a: string, b: string): Promise<number> =>
    count(`((${a}) EXCEPT ALL (${b})) UNION ALL ((${b}) EXCEPT ALL (${a}))`);
  const entries = (column: string, where: string): string => `SELECT ${column} FROM "AuditEntry" WHERE ${where}`;
  const sheets = `FROM "Character" WHERE name LIKE 'sheet-%' GROUP BY name`;

  const summaries = new Map((await db.auditEntry.findMany()).map(({ number, summary }) => [number, summary]));
  const lost = receipts.filter(({ change, summary }) => summaries.get(change!) !== summary).length;
  const halfApplied =
    (await count(`SELECT name ${sheets} HAVING count(*) <> ${IMPORT_ROWS}`)) +
    (await count(
      `SELECT FROM "Ownership" o WHERE "endedIn" IS NOT NULL AND NOT EXISTS (SELECT FROM "Ownership" WHERE "startedIn" = o."endedIn")`,
    )) +
    (await count(
      `SELECT FROM "Grant" WHERE "endedIn" IS NULL AND "startedIn" < (SELECT max("startedIn") FROM "Ownership")`,
    ));
  const mismatched =
    (await differences(entries("number", "true"), `SELECT generate_series(1, number) FROM "ChangeCounter"`)) +
    (await differences(entries("reason", "reason LIKE 'sheet-%'"), `SELECT name ${sheets}`)) +
    (await differences(entries("number", "action LIKE 'grant.%'"), `SELECT "startedIn" FROM "Grant"`)) +
    (await differences(
      entries("number", "action LIKE 'vehicle.%' AND action <> 'vehicle.create'"),
      `SELECT "startedIn" FROM "Ownership"`,
    ));

  figure("Changes acknowledged", receipts.length, "", { atLeast: 1 });
  figure(`Imports of ${IMPORT_ROWS} rows applied`, await count(`SELECT name ${sheets}`), "", { atLeast: 1 });
  figure("Imports under way at a kill", importsCut, "", { atLeast: 1 });
  figure("Acknowledged changes lost", lost, "", { atMost: 0 });
  figure("Changes half applied", halfApplied, "", { atMost: 0 });
  figure("Changes and audit entries that do not match", mismatched, "", { atMost: 0 });
}
