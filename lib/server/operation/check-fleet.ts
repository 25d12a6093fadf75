import { hostname } from "node:os";
import type { BackupStatus } from "@/lib/api/contract/backups";
import type { Instance } from "@/lib/api/contract/operation";
import { readBackupStatus } from "@/lib/server/backup/schedule";
import { WORKING_ADMINS } from "@/lib/server/core/accounts";
import type { Db } from "@/lib/server/core/database/database";
import { appliedMigrations, pendingMigrations } from "@/lib/server/core/database/migrate";
import { computed, isTrue, select } from "@/lib/server/core/database/select";
import { sql } from "@/lib/server/core/database/sql";
import { OperatorError } from "@/lib/server/core/errors";
import { databaseBytes } from "@/lib/server/core/health";
import { listInstances } from "@/lib/server/core/instances";
import { command } from "@/lib/server/core/invocation";
import { VERSION } from "@/lib/server/core/package";
import type { Settings } from "@/lib/server/core/settings";
import { counted } from "@/lib/server/fleet/wording";
import type { LiveHosts } from "@/lib/server/hosts/desk/live-hosts";
import { checkAddress } from "./check-address";
import { checkBackups, checkDisk } from "./check-files";
import { checkHosts } from "./check-hosts";
import { about, size, type Check } from "./checks";

/** What the server of an embedded database knows, and has not always been able to store. */
interface Memory {
  liveHosts: LiveHosts;
  backups: BackupStatus;
}

const OLDEST_POSTGRESQL = 15;
const database = about("Database");

/** Only reads. `memory` is given by a server that runs these itself. */
export async function checkFleet(db: Db, given: Settings, memory?: Memory, now = Date.now()): Promise<Check[]> {
  const { checks, isCurrent } = await checkDatabase(db, given);
  if (!isCurrent) return [...checks, ...(await checkWithoutDatabase(given))];

  const instances = await listInstances(db, now);
  // Whoever has the embedded database open is the only one.
  const running = given.databaseUrl || memory ? instances.filter((instance) => instance.running) : [];
  const server = running.find(({ machine }) => machine === hostname()) ?? running[0];
  const isRunning = server !== undefined || memory !== undefined;
  // A terminal seldom has all of a service's settings.
  const settings = server && !memory ? withSettingsOf(server, given) : given;
  const isHere = !server || server.machine === hostname();
  const backups = memory?.backups ?? (await readBackupStatus(db, settings));
  return [
    ...checks,
    await checkAdmin(db, given),
    ...checkServers(running, isRunning, given),
    isHere
      ? await checkDisk(settings, await databaseBytes(db))
      : about("Disk").warn("Not checked from here.", `Run this on ${server.machine}, where Motorpool runs.`),
    ...(await checkBackups(backups, { isRunning, isAllHere: isHere && running.length <= 1, now })),
    await checkAddress(settings.publicUrl, { isRunning, url: server?.url }),
    ...(await checkHosts(db, { isRunning, liveHosts: memory?.liveHosts, now })),
  ];
}

export async function checkWithoutDatabase(settings: Settings): Promise<Check[]> {
  return [
    await checkDisk(settings, 0),
    await checkAddress(settings.publicUrl, { isRunning: false }),
    about("Backups and game servers").warn("Not checked, since the database records them.", "See to that first."),
  ];
}

function withSettingsOf(server: Instance, settings: Settings): Settings {
  const { dataFolder, dailyBackup, backupCopies, publicUrl } = server;
  return {
    ...settings,
    dataFolder,
    dailyBackup,
    backupCopies: backupCopies ?? undefined,
    publicUrl: publicUrl ?? undefined,
  };
}

async function checkDatabase(db: Db, settings: Settings): Promise<{ checks: Check[]; isCurrent: boolean }> {
  const [server] = await select(db, {
    major: computed<number>(sql`current_setting('server_version_num')::int / 10000`),
    mayCreate: isTrue(sql`has_schema_privilege(current_schema(), 'CREATE')`),
    hasTrigrams: isTrue(sql`EXISTS (SELECT FROM pg_available_extensions WHERE name = 'pg_trgm')`),
    isStandby: isTrue(sql`pg_is_in_recovery()`),
  });
  const { major, mayCreate, hasTrigrams, isStandby } = server!;
  const faults = [
    major < OLDEST_POSTGRESQL &&
      database.fail(`PostgreSQL ${major} is too old.`, `Upgrade it to ${OLDEST_POSTGRESQL} or later.`),
    isStandby && database.fail("This is a standby, which takes no changes.", "Point DATABASE_URL at the primary."),
    !mayCreate &&
      database.fail("Its user cannot create tables, as upgrades and restores do.", "Make that user its owner."),
    !hasTrigrams && database.fail("It lacks the pg_trgm extension.", "Install PostgreSQL's contrib package."),
  ].filter((fault) => fault !== false);

  const found = (check: Check, isCurrent = false): { checks: Check[]; isCurrent: boolean } => ({
    checks: [check, ...faults],
    isCurrent,
  });
  const applied = await appliedMigrations(db);
  let pending: number;
  try {
    pending = pendingMigrations(applied).length;
  } catch (error) {
    if (!(error instanceof OperatorError)) throw error;
    return found(database.fail("This version cannot open it.", error.message));
  }
  if (applied.length === 0)
    return found(
      database.warn("It holds no fleet.", "The first start makes one. If there should be one, check DATABASE_URL."),
    );
  if (pending > 0) {
    const first = settings.databaseUrl ? "Back it up and stop every instance, then start" : "Start";
    const behind = `It is from an earlier version, ${counted(pending, "migration")} behind.`;
    return found(database.warn(behind, `${first} Motorpool ${VERSION}, which migrates it.`));
  }
  const kind = settings.databaseUrl ? `PostgreSQL ${major}` : `Embedded, in ${settings.dataFolder}`;
  return found(database.pass(`${kind}: ${size(await databaseBytes(db))}, up to date.`), true);
}

async function checkAdmin(db: Db, settings: Settings): Promise<Check> {
  const admins = await db.user.count({ where: WORKING_ADMINS });
  return admins > 0
    ? about("Staff").pass(`${counted(admins, "admin")}.`)
    : about("Staff").warn("No admin can sign in.", `Add one: ${command("user add EMAIL", settings)}`);
}

function checkServers(running: Instance[], isRunning: boolean, settings: Settings): Check[] {
  const { pass, warn } = about("Server");
  if (!isRunning) return [warn("It is not running.", `Start its service, or run: ${command("serve", settings)}`)];
  return running.map(({ machine, url, version }) =>
    version === VERSION
      ? pass(`Running on ${machine}, at ${url}.`)
      : warn(`${url} on ${machine} runs version ${version}, and this is ${VERSION}.`, "Run one version everywhere."),
  );
}
