import fs, { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import path from "node:path";
import { PassThrough } from "node:stream";
import { pino } from "pino";
import { beforeEach, expect, test, vi } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { BackupSchedule } from "./schedule";

const { app, api, fetch, staff } = await testApp();
const folder = path.join(app.settings.dataFolder, "backups");
const copies = path.join(app.settings.dataFolder, "other drive");
const namesIn = (where) => readdirSync(where).sort();

const PATIENT = { timeout: 60_000 };

let now = Date.now();
const pass = (hours) => (now += hours * 3_600_000);
const instance = (settings = {}) =>
  new BackupSchedule(
    { ...app.store, log: pino({ enabled: false }) },
    { ...app.settings, backupCopies: copies, ...settings },
    () => ++now,
  );
const schedule = instance();

async function nextDay() {
  pass(24.1);
  await schedule.runDue();
}

function fillDiskOf(where) {
  const open = fs.createWriteStream;
  const spy = vi.spyOn(fs, "createWriteStream");
  spy.mockImplementation((file, options) => (file.startsWith(where) ? open("/dev/full") : open(file, options)));
  syncBuiltinESMExports();
  return () => (spy.mockRestore(), syncBuiltinESMExports());
}

beforeEach(async () => {
  await app.db.backupJob.deleteMany();
  for (const where of [folder, copies]) {
    rmSync(where, { recursive: true, force: true });
    mkdirSync(where, { recursive: true });
  }
});

test("several instances make one backup a day, and seven are kept in each folder", async () => {
  await Promise.all([instance(), instance(), instance()].map((each) => each.runDue()));
  pass(23);
  await schedule.runDue({ retry: true });
  const [first, ...others] = namesIn(folder);
  expect(others).toEqual([]);
  expect(readFileSync(path.join(copies, first))).toEqual(readFileSync(path.join(folder, first)));

  for (let day = 0; day < 7; day++) await nextDay();
  expect(namesIn(folder)).toHaveLength(7);
  expect(namesIn(folder)).not.toContain(first);
  expect(namesIn(copies)).toEqual(namesIn(folder));
});

test("another fleet's backups in a shared folder are never pushed out", async () => {
  const foreign = Array.from({ length: 7 }, (_, day) => `2020-01-0${day + 1}T00-00-00-000Z-daily.backup.gz`);
  const shared = app.databaseKind === "embedded" ? copies : folder;
  for (const name of foreign) writeFileSync(path.join(shared, name), "");
  await nextDay();
  expect(namesIn(shared)).toEqual([...foreign, expect.stringMatching(/daily/)]);
});

test("a missing second folder is told and not made, and is filled when it is back", async () => {
  await nextDay();
  renameSync(copies, `${copies} unmounted`);
  await nextDay();
  expect(await schedule.status()).toMatchObject({
    daily: { failing: false },
    copy: { failing: true, lastFailure: { cause: expect.stringContaining(`${copies} is missing`) } },
  });
  expect([existsSync(copies), namesIn(folder).length]).toEqual([false, 2]);

  renameSync(`${copies} unmounted`, copies);
  await schedule.runDue();
  expect(namesIn(copies)).toHaveLength(1);
  pass(1);
  await schedule.runDue();
  expect(namesIn(copies)).toEqual(namesIn(folder));
  expect((await instance().status()).copy).toMatchObject({ failing: false, lastFailure: expect.any(Object) });
});

test.runIf(existsSync("/dev/full")).each([
  ["daily", folder],
  ["copy", copies],
])("a full disk fails the %s job, says so, and costs no older file", async (job, where) => {
  await nextDay();
  const before = namesIn(where);
  const makeRoom = fillDiskOf(where);
  await nextDay().finally(makeRoom);
  expect(namesIn(where)).toEqual(before);
  expect((await instance().status())[job]).toMatchObject({
    failing: true,
    lastSuccess: { file: path.join(where, before[0]) },
    lastFailure: { cause: expect.stringMatching(/could not be written.*no space left/) },
  });

  await Promise.all([instance(), instance()].map((each) => each.runDue({ retry: true })));
  expect(namesIn(where)).toHaveLength(2);
  expect((await schedule.status())[job].failing).toBe(false);
});

test("a second folder that hangs holds up no backup", async () => {
  const hanging = new PassThrough({ transform: () => {} });
  const open = fs.createWriteStream;
  const spy = vi.spyOn(fs, "createWriteStream");
  spy.mockImplementation((file, options) => (file.startsWith(copies) ? hanging : open(file, options)));
  syncBuiltinESMExports();
  const days = [nextDay()];
  await expect.poll(() => spy.mock.calls.length, PATIENT).toBe(2);
  days.push(nextDay());
  await expect.poll(() => namesIn(folder).filter((name) => name.endsWith(".gz")), PATIENT).toHaveLength(2);

  spy.mockRestore();
  syncBuiltinESMExports();
  hanging.destroy(new Error("The drive has gone"));
  await Promise.all(days);
  expect((await schedule.status()).copy.lastFailure.cause).toContain("The drive has gone");
});

test("a restore keeps the record, so that it is not followed by another daily backup", async () => {
  const backup = new File([await (await fetch("/backup")).blob()], "backup.gz");
  await nextDay();
  const { daily } = await api.backups.status();
  expect(daily.lastSuccess.file).toContain(folder);
  await api.backups.restore(backup);
  expect((await api.backups.retry()).daily).toEqual(daily);
  await expect((await staff("support")).api.backups.status()).rejects.toMatchObject({ status: 403 });
});

test("daily backups can be switched off", async () => {
  const off = instance({ dailyBackup: false, backupCopies: undefined });
  await off.runDue();
  expect([namesIn(folder), await off.status()]).toEqual([[], { daily: null, copy: null }]);
});
