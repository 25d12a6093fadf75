import fs, { existsSync, readdirSync, utimesSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { backUpIfDue } from "./automatic";

const { app } = await testApp();
const folder = path.join(app.settings.dataFolder, "backups");
const backups = () => readdirSync(folder).sort();

function letADayPass() {
  const yesterday = new Date(Date.now() - 25 * 3_600_000);
  for (const name of backups()) utimesSync(path.join(folder, name), yesterday, yesterday);
}

test("one backup is made a day, and the last seven are kept", async () => {
  await backUpIfDue(app.store, app.settings.dataFolder);
  await backUpIfDue(app.store, app.settings.dataFolder);
  const [first, ...others] = backups();
  expect(others).toEqual([]);

  for (let day = 0; day < 7; day++) {
    letADayPass();
    await backUpIfDue(app.store, app.settings.dataFolder);
  }
  expect(backups()).toHaveLength(7);
  expect(backups()).not.toContain(first);
});

test.runIf(existsSync("/dev/full"))("a backup onto a full disk costs no older one", async () => {
  const before = backups();
  letADayPass();
  const full = fs.createWriteStream("/dev/full");
  vi.spyOn(fs, "createWriteStream").mockImplementationOnce(() => full);
  syncBuiltinESMExports();

  await expect(backUpIfDue(app.store, app.settings.dataFolder)).rejects.toThrow(/could not be written.*no space left/);
  expect(backups()).toEqual(before);
});
