import { statSync } from "node:fs";
import { pino } from "pino";
import { connect } from "@/lib/api/connect";
import { statusOf } from "@/lib/api/errors";
import { checkFolder } from "./core/database/data-folder";
import type { Database } from "./core/database/database";
import { openEmbedded } from "./core/database/embedded";
import type { Holder } from "./core/database/folder-lock";
import { openPostgres } from "./core/database/postgres";
import { OperatorError } from "./core/errors";
import { readSettings, unknownSettings, type Environment, type Settings } from "./core/settings";
import { holdFolder, usualFolders } from "./lock-and-open";
import { checkFleet, checkWithoutDatabase } from "./operation/check-fleet";
import { about, type Check } from "./operation/checks";

const SILENT = pino({ enabled: false });
const PATIENCE_MS = 120_000;

/** Looks the installation over without opening the app, which would make or migrate a database. */
export async function examine(
  environment: Environment,
  data: string | undefined,
  say: (step: string) => void,
): Promise<Check[]> {
  const { pass, warn, fail } = about("Settings");
  const unknown = unknownSettings(environment).map((name) => warn(`${name} is no setting.`, "Check its spelling."));
  let settings: Settings;
  try {
    settings = readSettings(environment, data);
  } catch (error) {
    const faults = (error as OperatorError).message.split("\n");
    return [...faults.map((fault) => fail(fault, "Correct it, and run this again for the other checks.")), ...unknown];
  }

  const checks = await (settings.databaseUrl ? checkPostgres(settings) : checkEmbedded(settings, say)).catch(
    async ({ message }: Error) => [
      about("Database").fail("It cannot be used.", message.trim().split("\n").at(-1)!),
      ...(await checkWithoutDatabase(settings)),
    ],
  );
  return [...(unknown.length > 0 ? unknown : [pass(`All are valid, on Node ${process.versions.node}.`)]), ...checks];
}

async function checkPostgres(settings: Settings): Promise<Check[]> {
  return checkAndClose(await openPostgres(settings.databaseUrl!, SILENT), settings);
}

async function checkEmbedded(settings: Settings, say: (step: string) => void): Promise<Check[]> {
  const { dataFolder } = settings;
  checkFolder(dataFolder, "existing", usualFolders());
  const held = await holdFolder(dataFolder, "command", say, async () => new Response(null, { status: 503 }));
  if ("server" in held) return askServer(held.server);
  try {
    if (process.getuid?.() === 0 && statSync(dataFolder).uid !== 0)
      throw new OperatorError(`Run this as the owner of ${dataFolder}: root would leave files that it cannot write.`);
    return await checkAndClose(await openEmbedded(dataFolder, SILENT, say), settings);
  } finally {
    held.release();
  }
}

function checkAndClose(database: Database, settings: Settings): Promise<Check[]> {
  return checkFleet(database.db, settings).finally(() => database.close());
}

async function askServer({ port, token, pid }: Holder): Promise<Check[]> {
  const api = connect({ origin: `http://127.0.0.1:${port}`, headers: { authorization: `Bearer ${token}` } });
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    return (await api.operation.checks(undefined, { signal })).items;
  } catch (error) {
    const server = `The server that has it open (process ${pid})`;
    if (signal.aborted)
      throw new OperatorError(`${server} does not answer. Unless an import is under way, restart it.`);
    if (statusOf(error) === 404) throw new OperatorError(`${server} is an earlier version. Restart it.`);
    throw error;
  }
}
