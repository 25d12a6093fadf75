import { existsSync } from "node:fs";
import path from "node:path";
import type { BackupJobStatus, BackupStatus } from "@/lib/api/contract/backups";
import type { Tx } from "@/lib/server/core/database/database";
import { isNearlyFull } from "@/lib/server/core/database/disk-space";
import type { BackupJob } from "@/lib/server/core/database/generated/client";
import { inTime } from "@/lib/server/core/in-time";
import type { Settings } from "@/lib/server/core/settings";
import type { Store } from "@/lib/server/core/store";
import { backUpToFolder } from "./automatic";
import { backupFolder, backupsIn, copyBackups } from "./folder";
import { onEachTable } from "./format";

type JobName = keyof BackupStatus;
type Outcome = Partial<Omit<BackupJob, "name">>;

export const DAY_MS = 86_400_000;
const CHECK_MS = 60_000;
/** After a failure, or after an instance has died at the work. */
const RETRY_MS = 3_600_000;
const STOP_MS = 2000;
const NAMES_REMEMBERED = 1000;

/** The daily backup and its copy, each done by one of however many instances, and the record of how they went. */
export class BackupSchedule {
  /** Apart, so that a network drive that hangs holds up no backup. */
  private readonly running = new Map<JobName, Promise<void>>();
  /** A full disk fails a backup and also the note of that, which waits here until it can be stored. */
  private readonly unsaved = new Map<JobName, Outcome>();

  constructor(
    private readonly store: Store,
    private readonly settings: Settings,
    private readonly now: () => number = Date.now,
  ) {}

  /** Returns how to stop it. */
  start(): () => Promise<void> {
    const timer = setInterval(() => {
      this.runDue().catch((error: unknown) => this.store.log.warn({ err: error }, "Could not tell if a backup is due"));
    }, CHECK_MS);
    return async () => {
      clearInterval(timer);
      await this.running.get("daily")?.catch(() => {});
      await inTime(Promise.resolve(this.running.get("copy")), STOP_MS);
    };
  }

  status(): Promise<BackupStatus> {
    return readBackupStatus(this.store.db, this.settings, this.unsaved);
  }

  /** `retry` does not wait out the pause after a failure. It adds no backup, which would push out an older one. */
  async runDue({ retry = false } = {}): Promise<void> {
    const { dailyBackup, backupCopies } = this.settings;
    if (dailyBackup) await this.unlessRunning("daily", () => this.backUp(retry));
    if (backupCopies) await this.unlessRunning("copy", () => this.copy(backupCopies, retry));
  }

  private unlessRunning(name: JobName, job: () => Promise<void>): Promise<void> {
    const run = this.running.get(name) ?? job().finally(() => this.running.delete(name));
    this.running.set(name, run);
    return run;
  }

  private async backUp(retry: boolean): Promise<void> {
    const { db, kind, log } = this.store;
    const job = await this.read("daily");
    // The embedded database's folder is its own. Fleets on PostgreSQL may share one.
    const removable = kind === "embedded" ? undefined : job.written;
    const isMade = await this.attempt(job, retry, DAY_MS, async () => [
      await backUpToFolder(db, this.settings.dataFolder, "daily", removable),
    ]);
    // The embedded database has no autovacuum.
    if (isMade && kind === "embedded")
      await onEachTable(db, "VACUUM ANALYZE").catch((error: unknown) => log.warn({ err: error }, "VACUUM failed"));
  }

  private async copy(to: string, retry: boolean): Promise<void> {
    const from = backupFolder(this.settings.dataFolder);
    const job = await this.read("copy");
    const names = existsSync(from) ? await backupsIn(from) : [];
    const hasNew = names.some((name) => !job.written.includes(name));
    const hasMoved = job.file !== null && path.dirname(job.file) !== to;
    if (names.length === 0 || !(hasNew || hasMoved || isFailing(job))) return;
    await this.attempt(job, retry, 0, async () => {
      await copyBackups(from, names, to, job.written);
      return names.map((name) => path.join(to, name));
    });
  }

  /** `work` returns the files that it wrote, the newest last. Resolves to whether it ran here, and succeeded. */
  private async attempt(job: Job, retry: boolean, restMs: number, work: () => Promise<string[]>): Promise<boolean> {
    const { log, kind } = this.store;
    if (job.dueAt.getTime() > this.now() && !(retry && isWaitingToRetry(job))) return false;
    const hung = setTimeout(() => void this.fail(job.name, new Error("It has not finished in an hour.")), RETRY_MS);
    try {
      if (kind === "embedded" && isNearlyFull(this.settings.dataFolder))
        throw new Error(`The disk that holds ${this.settings.dataFolder} is full, or nearly.`);
      if (!(await this.claim(job))) return false;
      const files = await work();
      const written = [...new Set([...job.written, ...files.map((file) => path.basename(file))])];
      await this.save(job.name, {
        succeededAt: new Date(this.now()),
        dueAt: new Date(this.now() + restMs),
        file: files.at(-1),
        written: written.slice(-NAMES_REMEMBERED),
      });
      log.info({ file: files.at(-1) }, job.name === "daily" ? "Made the daily backup" : "Copied the backups");
      return true;
    } catch (error) {
      await this.fail(job.name, error as Error);
      return false;
    } finally {
      clearTimeout(hung);
    }
  }

  private fail(name: JobName, error: Error): Promise<void> {
    this.store.log.error(
      { err: error },
      `${name === "daily" ? "The daily backup" : "A copy"} failed; older ones are kept`,
    );
    const failedAt = new Date(this.now());
    // Prisma's messages begin with the call, and end with the cause.
    const failure = error.message.trim().split("\n").at(-1);
    return this.save(name, { failedAt, failure, dueAt: new Date(failedAt.getTime() + RETRY_MS) });
  }

  /** Of instances that read the same time, only one can move it on. */
  private async claim({ name, dueAt }: Job): Promise<boolean> {
    const { backupJob } = this.store.db;
    await backupJob.createMany({ data: { name, dueAt }, skipDuplicates: true });
    const lease = new Date(Math.max(this.now() + RETRY_MS, dueAt.getTime() + 1));
    return (await backupJob.updateMany({ where: { name, dueAt }, data: { dueAt: lease } })).count === 1;
  }

  private async read(name: JobName): Promise<Job> {
    if (this.unsaved.has(name)) await this.save(name, {});
    return readJob(this.store.db, name, this.unsaved.get(name));
  }

  private async save(name: JobName, outcome: Outcome): Promise<void> {
    const update = { ...this.unsaved.get(name), ...outcome };
    this.unsaved.set(name, update);
    await this.store.db.backupJob.upsert({ where: { name }, update, create: { ...neverRun(name), ...update } }).then(
      () => this.unsaved.delete(name),
      () => {},
    );
  }
}

type Job = BackupJob & { name: JobName };

function neverRun(name: JobName): Job {
  return { name, dueAt: new Date(0), succeededAt: null, file: null, failedAt: null, failure: null, written: [] };
}

async function readJob(tx: Tx, name: JobName, unsaved?: Outcome): Promise<Job> {
  return { ...neverRun(name), ...(await tx.backupJob.findUnique({ where: { name } })), ...unsaved, name };
}

function isFailing({ succeededAt, failedAt }: Job): boolean {
  return failedAt !== null && (succeededAt === null || failedAt > succeededAt);
}

/** Any other time is that of an instance which is trying right now. */
function isWaitingToRetry(job: Job): boolean {
  return isFailing(job) && job.dueAt.getTime() === job.failedAt!.getTime() + RETRY_MS;
}

export async function readBackupStatus(
  tx: Tx,
  { dailyBackup, dataFolder, backupCopies }: Settings,
  unsaved?: Map<JobName, Outcome>,
): Promise<BackupStatus> {
  async function statusOf(name: JobName, folder: string): Promise<BackupJobStatus> {
    const job = await readJob(tx, name, unsaved?.get(name));
    return {
      folder,
      lastSuccess: job.succeededAt && { at: job.succeededAt.toISOString(), file: job.file! },
      lastFailure: job.failedAt && { at: job.failedAt.toISOString(), cause: job.failure! },
      failing: isFailing(job),
    };
  }
  return {
    daily: dailyBackup ? await statusOf("daily", backupFolder(dataFolder)) : null,
    copy: backupCopies ? await statusOf("copy", backupCopies) : null,
  };
}
