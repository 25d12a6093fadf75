import { createWriteStream, existsSync, readdirSync, utimesSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { backUpIfDue } from "./automatic";

vi.mock("node:fs", async (original) => {
  const fs = await original();
  return { ...fs, createWriteStream: vi.fn(fs.createWriteStream) };
});

const { app } = await testApp();
const folder = path.join(app.settings.dataFolder, "backups");
const backups = () => readdirSync(folder).sort();

function letADayPass() {
  const yesterday = new Date(Date.now() - 25 * 3_600_000);
  for (const name of backups()) utimesSync(path.join(folder, name), yesterday, yesterday);
}

test("one backup is made a day, and the last seven are kept", async () => {
  await backUpIfDue(app);
  await backUpIfDue(app);
  const [first, ...others] = backups();
  expect(others).toEqual([]);

  for (let day = 0; day < 7; day++) {
    letADayPass();
    await backUpIfDue(app);
  }
  expect(backups()).toHaveLength(7);
  expect(backups()).not.toContain(first);
});

test.runIf(existsSync("/dev/full"))("a backup onto a full disk costs no older one", async () => {
  const before = backups();
  letADayPass();
  const real = vi.mocked(createWriteStream).getMockImplementation();
  vi.mocked(createWriteStream).mockImplementationOnce(() => real("/dev/full"));

  await expect(backUpIfDue(app)).rejects.toThrow(/could not be written.*no space left/);
  expect(backups()).toEqual(before);
});
