import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { lockAndOpenApp } from "@/lib/server/lock-and-open";
import { readSettings } from "@/lib/server/core/settings";
import { newDatabase } from "@/lib/server/testing/app";
import { motorpool } from "@/lib/server/testing/process";

const newHome = () => mkdtempSync(path.join(inject("scratch"), "home-"));
const refusal = (sentence) => ({ status: 2, stdout: "", stderr: expect.stringMatching(sentence) });

async function homeWithFleet() {
  const home = newHome();
  renameSync((await newDatabase()).MOTORPOOL_DATA, path.join(home, "data"));
  return (name) => path.join(home, name);
}

async function serving(folder) {
  const { app } = await lockAndOpenApp(readSettings({ MOTORPOOL_LOG: "error" }, folder), "serve", () => {});
  onTestFinished(() => app.close());
  return app;
}

test("a command on a copy of a served folder acts on the copy", async () => {
  const inHome = await homeWithFleet();
  const app = await serving(inHome("data"));
  cpSync(inHome("data"), inHome("copy"), { recursive: true });

  expect(await motorpool(["key", "add", "Copy", "--data", inHome("copy")])).toMatchObject({ status: 0, stderr: "" });
  expect(await motorpool(["key", "add", "Live", "--data", inHome("data")])).toMatchObject({ status: 0, stderr: "" });
  expect(await app.db.host.findMany()).toMatchObject([{ name: "Live" }]);
});

test("no database is made where the fleet was surely meant", async () => {
  const inHome = await homeWithFleet();
  writeFileSync(inHome("people.csv"), "Id,Name\nada,Ada\n");
  for (const [folder, ...command] of [
    ["dta", "import", "characters", inHome("people.csv")],
    ["dta", "user", "add", "you@example.org"],
    ["data/database", "key", "add", "Main"],
    [".", "key", "add", "Main"],
  ]) {
    expect(await motorpool([...command, "--data", inHome(folder)])).toMatchObject(
      refusal(/^There is no database in .*, but there is one in .*data\. /),
    );
  }
  expect(existsSync(inHome("dta"))).toBe(false);
});

test("a folder that was made before the first start is called new by every command, until it is served", async () => {
  const environment = { MOTORPOOL_DATA: path.join(newHome(), "data") };
  const warned = { status: 0, stderr: expect.stringMatching(/NEW database in .*\n.*--data.*\n$/) };
  expect(await motorpool(["user", "add", "you@example.org"], environment)).toMatchObject(warned);
  expect(await motorpool(["key", "add", "Main"], environment)).toMatchObject({
    ...warned,
    stdout: expect.stringMatching(/^mph_\S+\n$/),
  });

  await serving(environment.MOTORPOOL_DATA);
  expect(await motorpool(["key", "add", "Second"], environment)).toMatchObject({ status: 0, stderr: "" });
});

test("a folder that has lost its database is not served as an empty fleet", async () => {
  const folder = newHome();
  mkdirSync(path.join(folder, "backups"));
  writeFileSync(path.join(folder, "backups/daily.backup.gz"), "");
  await expect(serving(folder)).rejects.toThrow(/but there are backups of one/);
});
