import { cpSync, existsSync } from "node:fs";
import path from "node:path";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { newDatabase, openTestApp } from "@/lib/server/testing/app";
import { newDisk, whyNoDisks } from "@/lib/server/testing/disk";
import { smallFleet } from "@/lib/server/testing/fleet";
import { motorpool, signIn } from "@/lib/server/testing/process";

const whyNot = whyNoDisks();
beforeEach(({ skip }) => skip(whyNot !== undefined, whyNot));

const DISK_FULL = { status: 503, message: expect.stringMatching(/disk is full/) };
const on = (disk) => ({ MOTORPOOL_DATA: path.join(disk.folder, "data"), MOTORPOOL_LOG: "silent" });

function untilTheEnd(disk) {
  onTestFinished(disk.remove);
  return disk;
}

async function opened(disk) {
  const instance = await openTestApp(on(disk));
  onTestFinished(() => instance.app.close());
  return instance;
}

/** With a database that was copied there, and so has never been synced. */
async function diskWithDatabase() {
  const disk = untilTheEnd(newDisk(256));
  cpSync((await newDatabase()).MOTORPOOL_DATA, on(disk).MOTORPOOL_DATA, { recursive: true });
  return disk;
}

test.each([
  ["new", async () => untilTheEnd(newDisk(256))],
  ["copied", diskWithDatabase],
])("a power cut takes no acknowledged change from a %s database", async (_, makeDisk) => {
  const disk = await makeDisk();
  const { api } = await opened(disk);
  for (let number = 0; number < 20; number++) await api.characters.create({ id: `c${number}`, name: "Driver" });
  const { app } = await opened(untilTheEnd(disk.afterPowerCut()));
  expect(await app.db.character.count()).toBe(20);
});

test("on a nearly full disk changes are refused, all else works, and room mends it", async () => {
  const disk = await diskWithDatabase();
  const { api, app, staff, clientWith } = await opened(disk);
  const { vehicleId } = await smallFleet(api);
  const { email } = await staff("support");
  const host = clientWith((await api.hosts.create({ name: "Main" })).key);

  for (const free of [14, 0]) {
    disk.leaveFree(free);
    await expect(api.characters.create({ id: "refused", name: "Refused" })).rejects.toMatchObject(DISK_FULL);
    await expect(api.system.health()).rejects.toMatchObject(DISK_FULL);
    const member = clientWith({ cookie: await signIn("http://motorpool", email, (request) => app.fetch(request)) });
    expect(await member.api.vehicles.get({ id: vehicleId })).toMatchObject({ id: vehicleId });
    expect((await host.api.host.fleet({})).vehicles).toHaveLength(1);
  }

  // The failure cannot be stored, and is told all the same.
  await app.backups.runDue();
  expect((await api.backups.status()).daily.lastFailure.cause).toMatch(/is full/);

  disk.makeRoom();
  expect((await api.backups.retry()).daily).toMatchObject({ failing: false, lastFailure: expect.any(Object) });
  await api.characters.create({ id: "saved", name: "Saved" });
  expect(await api.system.health()).toMatchObject({ status: "ok" });
  expect(await app.db.character.count({ where: { name: { in: ["Refused", "Saved"] } } })).toBe(1);
});

test("a statement whose log fills the disk fails, and the database opens again by itself", async () => {
  const disk = await diskWithDatabase();
  const { api, app } = await opened(disk);
  await api.characters.create({ id: "ada", name: "Ada" });
  disk.leaveFree(70);

  const flood = app.db.$transaction(async (tx) => {
    await tx.character.update({ where: { id: "ada" }, data: { name: "Half done" } });
    await tx.$executeRaw`SELECT pg_logical_emit_message(true, '', repeat('x', 1000000)) FROM generate_series(1, 200)`;
  });
  await expect(flood).rejects.toThrow(/database stopped.*No space left/);
  expect(await api.characters.get({ id: "ada" })).toMatchObject({ name: "Ada" });
  disk.makeRoom();
  await api.characters.create({ id: "bo", name: "Bo" });
});

test("a full disk can be started on once, and then says what is wrong", async () => {
  const disk = await diskWithDatabase();
  disk.leaveFree(0);
  expect(await motorpool(["export", "characters"], on(disk))).toMatchObject({ status: 0 });
  expect(existsSync(path.join(on(disk).MOTORPOOL_DATA, "reserve"))).toBe(false);

  disk.leaveFree(0);
  expect(await motorpool(["export", "characters"], on(disk))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^The disk that holds .* is full.*Leave the database folder as it is.\n$/),
  });
  disk.makeRoom();
  expect(await motorpool(["export", "characters"], on(disk))).toMatchObject({ status: 0 });
});
