import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { afterAll, expect, inject, test } from "vitest";
import { connect } from "@/lib/api/connect";
import { newDatabase } from "@/lib/server/testing/app";
import { addStaff, motorpool, PASSWORD, spawnMotorpool, startServer, whenReady } from "@/lib/server/testing/process";
import { freePort } from "@/lib/testing/machine";

const environment = { ...(await newDatabase()), MOTORPOOL_LOG: "debug" };
const server = await startServer(environment);
afterAll(() => server.stop());
const cookie = await addStaff(server);
const api = connect({ origin: server.url, headers: { cookie } });
const run = (...args) => motorpool(args, environment);
const refusal = (sentence) => ({ status: 2, stderr: expect.stringMatching(sentence) });

async function fileWith(name, text) {
  const file = path.join(inject("scratch"), name);
  await writeFile(file, text);
  return file;
}

test("a second server on the same folder is refused", async () => {
  expect(await run("serve", "--port", "0")).toMatchObject(refusal(`process ${server.pid}\\) is already using`));
});

test("a port in use gets a plain message", async () => {
  const { port } = new URL(server.url);
  expect(await motorpool(["serve", "--port", port], await newDatabase())).toMatchObject(
    refusal(`^Port ${port} on 127.0.0.1 is in use.*\n$`),
  );
});

test("a database out of reach gets a plain message, without its password", async () => {
  const DATABASE_URL = `postgresql://motorpool:hunter2@127.0.0.1:${await freePort()}/fleet`;
  const outcome = await motorpool(["serve", "--port", "0"], { DATABASE_URL });
  expect(outcome).toMatchObject(refusal(/^The PostgreSQL database 127.0.0.1:\d+\/fleet is out of reach.*\n$/));
  expect(outcome.stderr).not.toContain("hunter2");
});

test("every bad setting is named at start", async () => {
  expect(await motorpool(["serve"], { DATABASE_URL: "mysql://x", MOTORPOOL_LOG: "loud" })).toMatchObject(
    refusal(/^DATABASE_URL must .*\nMOTORPOOL_LOG must /),
  );
});

test("sheets go in and out while the server runs", async () => {
  const sheet = await fileWith("characters.csv", "name;id\n=Ada;ada\n");
  const dryRun = await run("import", "characters", sheet, "--dry-run", "--json");
  expect(JSON.parse(dryRun.stdout)).toMatchObject({ rows: [{ id: "ada", name: "=Ada" }], errors: [] });
  expect((await api.characters.list({})).items).toEqual([]);

  expect((await run("import", "characters", sheet)).status).toBe(0);
  expect((await run("export", "characters")).stdout).toBe("Id,Name,Steam ID\r\nada,'=Ada,\r\n");
});

test("a sheet with a bad cell exits with 1 and names the row", async () => {
  const sheet = await fileWith("bad.csv", "Id,Name,Steam ID\nbo,Bo,7.65612E+16\n");
  expect(await run("import", "characters", sheet)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^Row 2, Steam ID: .*rounded.*\nNothing was changed/),
  });
});

test("a running server's backup restores into a new folder", async () => {
  await api.characters.create({ id: "cy", name: "Cy" });
  const file = path.join(inject("scratch"), "running.backup.gz");
  const other = await newDatabase();
  expect((await run("backup", file)).status).toBe(0);
  expect((await motorpool(["restore", file], other)).status).toBe(0);
  expect((await motorpool(["export", "characters"], other)).stdout).toContain("cy,Cy");
});

test("a mistyped folder is not taken for an empty fleet", async () => {
  expect(await run("export", "vehicles", "--data", "no-such-folder")).toMatchObject(refusal(/There is no database in/));
});

test("the log is JSON with request ids and no secrets", async () => {
  const { token } = await api.tokens.create({ name: "Script", roles: ["support"] });
  const response = await fetch(`${server.url}/api/v1/staff`, { headers: { authorization: `Bearer ${token}` } });
  const requestId = response.headers.get("x-request-id");
  await expect.poll(server.output).toContain(requestId);

  const lines = server.output().split("\n");
  expect(JSON.parse(lines.find((line) => line.includes(requestId)))).toMatchObject({
    path: "/api/v1/staff",
    status: 200,
  });
  for (const secret of [token, PASSWORD, cookie.split("=")[1]]) expect(server.output()).not.toContain(secret);
});

test("SIGTERM ends streams and stops cleanly, and the data is there afterwards", async () => {
  await api.characters.create({ id: "di", name: "Di" });
  const stream = await fetch(`${server.url}/api/v1/events`, { headers: { cookie } });
  expect(await server.stop()).toBe(0);
  expect(await stream.text()).toContain('"open"');
  expect((await run("export", "characters")).stdout).toContain("di,Di");
});

test("SIGHUP closes the database, though the terminal has gone", async () => {
  const child = spawnMotorpool(["serve", "--port", "0"], environment);
  const again = await whenReady(child, environment);
  const runningMark = path.join(environment.MOTORPOOL_DATA, "database/postmaster.pid");
  expect(existsSync(runningMark)).toBe(true);
  child.stdout.destroy();
  child.stderr.destroy();
  expect(await again.stop("SIGHUP")).toBe(0);
  expect(existsSync(runningMark)).toBe(false);
});
