import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { connect } from "@/lib/api/connect";
import { adaDriving } from "@/lib/diagnosis/testing";
import { freePort } from "@/lib/testing/machine";
import { announceInstance } from "./core/instances";
import { readSettings } from "./core/settings";
import { examine } from "./doctor";
import { rememberHosts } from "./hosts/desk/registered-hosts";
import { listen } from "./http/server";
import { lockAndOpenApp } from "./lock-and-open";
import { checkAddress } from "./operation/check-address";
import { newDatabase, openTestApp } from "./testing/app";
import { PASSWORD } from "./testing/process";
import { ScriptedHost } from "./testing/scripted-host";

async function doctor(environment) {
  const checks = await examine(environment, undefined, () => {});
  return Object.fromEntries(checks.map(({ subject, ...check }) => [subject, check]));
}

const verdict = (verdict, words) => ({ verdict, message: expect.stringMatching(words) });

test("bad and misspelt settings are named, and their values are not", async () => {
  const environment = { DATABASE_URL: "postgresql://me:1/hunter2@127.0.0.1/fleet", MOTORPOOL_BACKUP_COPY: "hunter2" };
  const checks = await examine(environment, undefined, () => {});
  expect(checks).toMatchObject([
    verdict("fail", /^DATABASE_URL must/),
    verdict("warn", /^MOTORPOOL_BACKUP_COPY is no/),
  ]);
  expect(JSON.stringify(checks)).not.toContain("hunter2");
});

test("where there is no fleet, it makes none", async () => {
  const environment = await newDatabase();
  rmSync(environment.MOTORPOOL_DATA, { recursive: true, force: true });
  for (let time = 0; time < 2; time++) {
    const { message, advice } = (await doctor(environment)).Database;
    expect(message + advice).toMatch(/holds no fleet|There is no database/);
  }
  expect(existsSync(environment.MOTORPOOL_DATA)).toBe(false);
});

test("it migrates nothing", async () => {
  const { app, environment } = await openTestApp();
  await app.db.$executeRaw`DELETE FROM _prisma_migrations WHERE migration_name LIKE '%_operation'`;
  await app.close();
  expect((await doctor(environment)).Database).toMatchObject(verdict("warn", /1 migration behind/));
  expect(existsSync(path.join(environment.MOTORPOOL_DATA, "backups"))).toBe(false);
});

describe("beside a server, from a terminal that lacks its settings", async () => {
  const terminal = await newDatabase();
  const copies = path.join(terminal.MOTORPOOL_DATA, "copies");
  const port = await freePort();
  const own = { MOTORPOOL_URL: `http://127.0.0.1:${port}`, MOTORPOOL_BACKUP_COPIES: copies, MOTORPOOL_LOG: "silent" };
  const { app } = await lockAndOpenApp(readSettings({ ...terminal, ...own }), "serve", () => {});
  const server = await listen(app, async () => {}, "127.0.0.1", port);
  const withdraw = await announceInstance(app.store, server.url, app.settings);
  let stopping;
  const stop = () => (stopping ??= withdraw().then(() => server.stop(0).then(app.close)));
  afterAll(stop);
  const apiWith = (key) => connect({ origin: server.url, headers: { authorization: `Bearer ${key}` } });
  const api = apiWith(app.commandToken);

  test("each fault is found, and passes once it is mended", async () => {
    const [well, refused, gone] = await Promise.all([0, 1, 2].map(() => ScriptedHost.register(api, apiWith)));
    await refused.api.report({}).catch(() => {});
    await app.desk.troubles.save();
    await app.db.host.update({ where: { id: gone.id }, data: { lastSeenAt: new Date(Date.now() - 3_700_000) } });
    await app.backups.runDue();
    const faults = await doctor(terminal);
    expect(faults).toMatchObject({
      Server: verdict("pass", server.url),
      Staff: { verdict: "warn", advice: expect.stringContaining("user add") },
      "Last backup": verdict("pass", /whole/),
      "Second copy": verdict("fail", /copies is missing/),
      "Public address": verdict("pass", /answers as Motorpool/),
      [`Game server ${well.name}`]: verdict("warn", /No report/),
      [`Game server ${refused.name}`]: verdict("fail", /Refused .*bootId/),
      [`Game server ${gone.name}`]: verdict("fail", /1 hour ago/),
    });
    for (const secret of [app.commandToken, well.key]) expect(JSON.stringify(faults)).not.toContain(secret);

    mkdirSync(copies);
    await api.backups.retry();
    await api.staff.admit({ email: "avery@example.org", password: PASSWORD });
    await api.hosts.remove({ id: gone.id });
    await well.report(adaDriving(), { simulated: false });
    await rememberHosts(app.desk);
    expect(await doctor(terminal)).toMatchObject({
      Staff: { verdict: "pass" },
      "Second copy": verdict("warn", /same disk/),
      [`Game server ${well.name}`]: verdict("warn", /has not fetched the fleet/),
    });
  });

  test("a backup that has rotted or gone is a fault", async () => {
    const { file } = (await api.backups.status()).daily.lastSuccess;
    writeFileSync(file, readFileSync(file).subarray(0, -20));
    expect((await doctor(terminal))["Last backup"]).toMatchObject(verdict("fail", /damaged/));
    rmSync(file);
    expect((await doctor(terminal))["Last backup"]).toMatchObject(verdict("fail", /is gone/));
  });

  test("once the server has stopped, silent game servers are not blamed", async () => {
    await stop();
    const checks = Object.entries(await doctor({ ...terminal, ...own }));
    expect(checks).toContainEqual(["Server", expect.objectContaining(verdict("warn", /not running/))]);
    expect(checks.filter(([, { verdict }]) => verdict === "fail").map(([subject]) => subject)).toEqual(["Last backup"]);
  });
});

test.each([
  [502, {}, /answers 502, and not as Motorpool/],
  [200, {}, /answers 200, and not as Motorpool/],
  [301, { location: "/elsewhere" }, /redirects to \/elsewhere/],
])("a public address that answers %i from something else is a fault", async (status, headers, words) => {
  const proxy = createServer((_, response) => response.writeHead(status, headers).end("<h1>nginx</h1>"));
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  const url = `http://127.0.0.1:${proxy.address().port}`;
  expect(await checkAddress(url, { isRunning: true })).toMatchObject(verdict("fail", words));
});
