import { afterAll, expect, onTestFinished, test } from "vitest";
import { adaAsGhost, adaDriving, adaOnFoot } from "@/lib/diagnosis/testing";
import { openTestApp } from "@/lib/server/testing/app";
import { createDatabase, startPostgres } from "@/lib/server/testing/postgres-server";
import { recast, ScriptedHost } from "@/lib/server/testing/scripted-host";
import { startDesk } from "./start";

const PATIENT = { timeout: 30_000 };
const closings = [];
afterAll(() => Promise.all(closings.map((close) => close())));

async function startInstance(environment = undefined) {
  const instance = await openTestApp(environment);
  const stop = await startDesk(instance.app);
  closings.push(() => stop().then(() => instance.app.close()));
  return instance;
}

const one = await startInstance();
const two = await startInstance(one.environment);

const newHost = () => ScriptedHost.register(one.api, (key) => one.clientWith(key).api);
const heldBy = ({ app }, host) => app.desk.liveHosts.get(host.id);
const caughtUp = (instance, host) =>
  expect.poll(() => heldBy(instance, host)?.header.sequence, PATIENT).toBe(host.sequence);

/** Sends a report to an instance, and waits until both have it. */
async function reportTo(instance, host, report, header = {}) {
  host.api = instance.clientWith(host.key).api.host;
  const reply = await host.report(report, header);
  await Promise.all([caughtUp(one, host), caughtUp(two, host)]);
  return reply;
}

function crowd(x) {
  const [walker] = adaOnFoot().characters;
  const characters = Array.from({ length: 128 }, (_, index) => ({
    ...walker,
    id: `walker-${index}`,
    name: `Zoë 🚕 ${index}`,
    pawn: { position: [x, index * 40, 0], parent: null },
  }));
  return { ...adaAsGhost(), characters };
}

test("a report far past NOTIFY's limit crosses whole, and so do the changes after it", async () => {
  const host = await newHost();
  expect(JSON.stringify(crowd(0)).length).toBeGreaterThan(3 * 8000);
  for (const x of [0, 10, 20]) {
    await reportTo(one, host, crowd(x));
    expect(heldBy(two, host).report).toEqual(crowd(x));
  }
});

test("a host that alternates between instances has one finding, one command and one history", async () => {
  const host = await newHost();
  for (const instance of [one, two, one]) await reportTo(instance, host, adaAsGhost());
  const order = { hostId: host.id, characterId: "ada", reason: "Ghost" };
  const [{ id }, other] = await Promise.all([one.api.desk.rescue(order), two.api.desk.rescue(order)]);
  expect(other.id).toBe(id);
  for (const instance of [one, two])
    expect((await reportTo(instance, host, adaAsGhost())).commands).toMatchObject([{ id }]);

  const acknowledgements = [{ id, outcome: "done" }];
  await reportTo(one, host, adaOnFoot(), { acknowledgements });
  async function history() {
    await reportTo(two, host, adaOnFoot());
    const { findings, rescues } = await one.api.desk.history({ characterId: "ada" });
    return { findings: findings.filter((finding) => finding.host.id === host.id), rescues };
  }
  await expect.poll(history, PATIENT).toMatchObject({
    findings: [{ code: "ghost-occupant", endedAt: expect.any(String) }],
    rescues: [{ status: "confirmed" }],
  });
});

test("a fault that ends on one instance and comes back on the other keeps its record", async () => {
  const host = await newHost();
  const [ghost, well] = [adaAsGhost(), adaOnFoot()].map((report) => recast(report, "flapper", "van"));
  for (const report of [ghost, ghost, ghost, well]) await reportTo(one, host, report);
  for (const report of [ghost, ghost, ghost]) await reportTo(two, host, report);
  for (const { app } of [two, one]) await app.desk.findings.save();
  expect((await one.api.desk.history({ characterId: "flapper" })).findings).toMatchObject([{ endedAt: null }]);
});

test("a report that one instance took is a repeat on the other", async () => {
  const host = await newHost();
  await reportTo(one, host, adaDriving());
  host.api = two.clientWith(host.key).api.host;
  expect((await host.report(adaOnFoot(), { sequence: 1 })).accepted).toBe(false);
});

test("a key revoked on one instance stops working on the other", async () => {
  const host = await newHost();
  await reportTo(two, host, adaDriving());
  await one.api.hosts.revokeKey({ id: host.id });
  await expect.poll(() => host.report(adaDriving()).catch(({ status }) => status), PATIENT).toBe(401);
});

test("a new instance learns of a host that has gone quiet, with its age and its past", async () => {
  const host = await newHost();
  for (const report of [adaDriving(), adaAsGhost()]) await reportTo(one, host, report);
  const three = await startInstance(one.environment);
  await caughtUp(three, host);
  const subject = { hostId: host.id, characterId: "ada" };
  const quietFor = (await one.api.desk.inspect(subject)).host.age;
  const learned = await three.api.desk.inspect(subject);
  expect(learned.timeline).toMatchObject([{ kind: "disconnected" }]);
  expect(heldBy(three, host).progress.receivedAt).toBeLessThanOrEqual(Date.now() - quietFor + 1000);
});

test("an instance catches up on what it missed while its connection was lost", async () => {
  const host = await newHost();
  await reportTo(one, host, adaDriving());
  const cut = await one.app.db.$queryRaw`
    SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND query ~ 'LISTEN|pg_notify' AND query !~ 'pg_stat'`;
  expect(cut.length).toBeGreaterThanOrEqual(2);
  await reportTo(one, host, adaAsGhost());
  expect(heldBy(two, host).report).toEqual(adaAsGhost());
});

test("reports are taken while the database is away, and their findings are saved once it is back", async () => {
  const postgres = await startPostgres();
  const alone = await openTestApp({
    ...one.environment,
    MOTORPOOL_LOG: "silent",
    DATABASE_URL: await createDatabase(postgres.url),
  });
  const stop = await startDesk(alone.app);
  onTestFinished(() => stop().then(alone.app.close).then(postgres.remove));
  const host = await ScriptedHost.register(alone.api, (key) => alone.clientWith(key).api);
  await host.report(adaDriving());

  await postgres.stop();
  await host.hold(adaAsGhost());
  await postgres.start();
  const history = () => alone.api.desk.history({ characterId: "ada" });
  await expect.poll(history, PATIENT).toMatchObject({ findings: [{ code: "ghost-occupant" }] });
});

test("a fall is inferred from reports that alternate between instances", async () => {
  const host = await newHost();
  for (let second = 0; second <= 8; second++) {
    const report = adaOnFoot({ pawn: { position: [0, 64, -900 * second], parent: null }, footing: undefined });
    await reportTo(second % 2 ? one : two, host, { ...report, time: second });
  }
  for (const { api } of [one, two])
    expect((await api.desk.board()).hosts.find(({ id }) => id === host.id).queue).toMatchObject([{ code: "falling" }]);
});
