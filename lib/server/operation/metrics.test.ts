import { spawnSync } from "node:child_process";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { adaAsGhost, adaDriving } from "@/lib/diagnosis/testing";
import { listen } from "@/lib/server/http/server";
import { newDatabase, openTestApp } from "@/lib/server/testing/app";
import { smallFleet } from "@/lib/server/testing/fleet";
import { recast, ScriptedHost } from "@/lib/server/testing/scripted-host";
import { findProgram } from "@/lib/testing/machine";

const TOKEN = "0123456789abcdef0123456789abcdef";
const { app, api, clientWith } = await openTestApp({ ...(await newDatabase()), MOTORPOOL_METRICS_TOKEN: TOKEN });
const pages = async (_, response) => void response.end();
const server = await listen(app, pages, "127.0.0.1", 0);
afterAll(() => server.stop(0).then(app.close));
afterEach(() => vi.useRealTimers());

const get = (route, token = TOKEN, { url } = server) =>
  fetch(url + route, { headers: { authorization: `Bearer ${token}` } });

async function scrape() {
  const lines = (await (await get("/metrics")).text()).matchAll(/^motorpool_(.*) (\S+)$/gm);
  return Object.fromEntries([...lines].map(([, name, value]) => [name, Number(value)]));
}

test("only its own token opens it, that token opens nothing else, and without one it is off", async () => {
  for (const token of ["", TOKEN.slice(1), app.commandToken]) expect((await get("/metrics", token)).status).toBe(401);
  expect((await get("/api/v1/vehicles")).status).toBe(401);
  const off = await listen({ ...app, metrics: undefined }, pages, "127.0.0.1", 0);
  expect((await get("/metrics", TOKEN, off)).status).toBe(404);
  await off.stop(0);
});

test("what a client sends adds no series", async () => {
  for (const name of ["one", "two"])
    for (const route of ["/api/v1/", "/api/v1/vehicles/", "/"]) await get(route + name, app.commandToken);
  const values = await scrape();
  expect(values).toMatchObject({
    'requests_total{route="unknown",status="404"}': 2,
    'requests_total{route="GET /vehicles/{id}",status="404"}': 2,
    'requests_total{route="page",status="200"}': 2,
  });
  expect(Object.keys(values).join()).not.toMatch(/\b(one|two)\b/);
});

test("it follows a stuck player from the report to the rescue, and counts that once", async () => {
  const host = await ScriptedHost.register(api, (key) => clientWith(key).api);
  const { ada, vehicleId } = await smallFleet(api);
  const as = (report) => recast(report, ada, vehicleId);
  const labels = `{host="${host.name}",simulated="false"}`;
  const ghosts = 'queue_findings{code="ghost-occupant",severity="broken",simulated="false"}';
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() - 40_000 });
  await host.hold(as(adaAsGhost()));
  await host.report(as(adaAsGhost()), { sequence: 1 });
  await clientWith(host.key).fetch("/host/reports", { method: "POST", body: "{" });
  await app.desk.findings.save();
  expect(await scrape()).toMatchObject({
    [`host_up${labels}`]: 1,
    [ghosts]: 1,
    'reports_total{outcome="accepted"}': 3,
    'reports_total{outcome="ignored"}': 1,
  });
  vi.useRealTimers();
  const quiet = await scrape();
  expect(quiet[`host_up${labels}`]).toBe(0);
  expect(quiet['reports_total{outcome="refused"}']).toBeGreaterThan(0);
  expect(quiet['queue_oldest_seconds{severity="broken",simulated="false"}']).toBeGreaterThanOrEqual(40);

  await host.report(as(adaAsGhost()));
  const { id } = await api.desk.rescue({ hostId: host.id, characterId: ada, reason: "Asked in chat" });
  await app.desk.commands.sync();
  const freed = as({ ...adaDriving({}, { driver: null }), characters: [] });
  await host.report(freed, { acknowledgements: [{ id, outcome: "done" }] });
  await host.hold(freed);
  await app.desk.commands.sync();
  await scrape();
  expect(await scrape()).toMatchObject({
    [ghosts]: 0,
    'rescues_total{status="confirmed",simulated="false"}': 1,
    'time_to_rescue_seconds_bucket{le="30",simulated="false"}': 0,
    'time_to_rescue_seconds_bucket{le="120",simulated="false"}': 1,
  });

  await api.hosts.remove({ id: host.id });
  expect(Object.keys(await scrape()).join()).not.toContain(host.name);
});

test("it tells of the last backup, the database and the disk", async () => {
  const last = 'backup_last_success_timestamp_seconds{task="daily"}';
  expect((await scrape())[last]).toBe(0);
  await app.backups.runDue();
  const values = await scrape();
  expect(values[last]).toBe(Date.parse((await api.backups.status()).daily.lastSuccess.at) / 1000);
  expect(values.database_up).toBe(1);
  for (const name of ["database_size_bytes", 'disk_free_bytes{folder="data"}'])
    expect(values[name]).toBeGreaterThan(1e6);
});

test("Prometheus's own checks pass", async ({ skip }) => {
  const promtool = findProgram(["promtool"], ["/opt/prometheus/usr/bin"]);
  skip(!promtool && !process.env.CI, "promtool is not installed.");
  await api.hosts.create({ name: 'EU "1" \\ main' });
  const input = await (await get("/metrics")).text();
  expect(spawnSync(promtool, ["check", "metrics"], { input, encoding: "utf8" })).toMatchObject({
    status: 0,
    stderr: "",
  });
});
