import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { inSnapshot } from "@/lib/server/core/database/database";
import { openTestApp, testApp } from "@/lib/server/testing/app";
import { smallFleet } from "@/lib/server/testing/fleet";

const { api, app, environment } = await testApp();

test("a snapshot that began before a new season, as a download's does, still sees the whole fleet", async () => {
  await smallFleet(api);
  const preview = await api.seasons.preview();
  let starting;
  const vehicles = await inSnapshot(app.db, async (tx) => {
    await tx.auditEntry.count();
    starting = api.seasons.start(preview);
    await Promise.race([starting, sleep(2000)]);
    return tx.vehicle.count();
  });
  expect(vehicles).toBe(1);
  await starting;
  expect(await app.db.vehicle.count()).toBe(0);
});

test("what another instance writes meanwhile is in the backup or in the new season", async () => {
  const other = await openTestApp(environment);
  onTestFinished(() => other.app.close());
  const { ada: characterId } = await smallFleet(api);
  const written = [];
  let isOver = false;
  const writing = (async () => {
    while (!isOver) {
      await other.api.desk.addNote({ characterId, text: `Note ${written.length}` });
      written.push(`Note ${written.length}`);
    }
  })();
  await expect.poll(() => written.length, { timeout: 20_000 }).toBeGreaterThan(0);
  await api.seasons.start(await api.seasons.preview()).finally(() => (isOver = true));
  await writing;

  const notes = async () => (await app.db.staffNote.findMany()).map(({ text }) => text);
  const after = await notes();
  await api.backups.restore(new File([await readFile((await api.seasons.current()).backup)], "backup.gz"));
  expect([...(await notes()), ...after].sort()).toEqual(written.sort());
});
