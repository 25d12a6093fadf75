import { randomUUID } from "node:crypto";
import { writeFile, rm } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { Webhook } from "standardwebhooks";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { adaAsGhost, adaDriving, adaOnFoot } from "@/lib/diagnosis/testing";
import { rememberHosts } from "@/lib/server/hosts/desk/registered-hosts";
import { createDesk } from "@/lib/server/hosts/desk/desk";
import { RuleRunner } from "@/lib/server/hosts/desk/rules/runner";
import { addWebhook, ALLOW_LOOPBACK, later, noticeAndSend, pass, underTheMap } from "@/lib/server/testing/alerts";
import { newDatabase, openTestApp } from "@/lib/server/testing/app";
import { smallFleet } from "@/lib/server/testing/fleet";
import { answering, startReceiver, WEBHOOK_TOKEN } from "@/lib/server/testing/receiver";
import { recast, ScriptedHost } from "@/lib/server/testing/scripted-host";
import { Alerter } from "./alerter";
import { GIVE_UP_AFTER_MS, LONGEST_BURST_MS, QUIET_MS } from "./outbox";
import { post } from "./post";

const ORIGIN = "https://pool.example.org";
const MINUTE = 60_000;

const environment = { ...(await newDatabase()), ...ALLOW_LOOPBACK, MOTORPOOL_URL: ORIGIN };
const { api, app, clientWith, staff, fetch } = await openTestApp(environment);
afterAll(() => app.close());

async function addHost() {
  const host = await ScriptedHost.register(api, (key) => clientWith(key).api);
  onTestFinished(() => api.hosts.remove({ id: host.id }).then(() => {}));
  return host;
}

/** They have been under the map for just over a minute, and the host is still reporting. */
async function keepWaiting(host, people, header = {}) {
  for (const wait of [0, 500, 500, 61_000]) {
    later(wait);
    await host.report(underTheMap(people), header);
  }
}

const alertsIn = ({ received }) => received.map(({ body }) => JSON.parse(body).data.alerts);
const titlesIn = (webhook) => alertsIn(webhook).map((alerts) => alerts.map(({ title }) => title));
const logOf = async ({ id }) => (await api.webhooks.deliveries({ webhookId: id })).items;
const stateOf = async ({ id }) => (await api.webhooks.list()).items.find((webhook) => webhook.id === id);

/** A webhook with one alert raised, and not yet sent. */
async function withAlert(given = {}) {
  const webhook = await addWebhook(api, { events: ["player.waiting"], ...given });
  const [host, alerter] = [await addHost(), new Alerter(app)];
  await keepWaiting(host, { ada: "Ada" });
  await pass(alerter);
  later(QUIET_MS);
  return { webhook, host, alerter };
}

describe("events", () => {
  test("someone who waits too long is told of once, in a message that the Standard Webhooks library verifies", async () => {
    const [webhook, host, alerter] = [await addWebhook(api), await addHost(), new Alerter(app)];
    const report = underTheMap({ "ada & co": "Ada" });
    await host.hold(report);
    await noticeAndSend(alerter);
    expect(webhook.received).toEqual([]);

    for (const wait of [MINUTE, 20 * MINUTE]) {
      later(wait);
      await host.report(report);
      await noticeAndSend(alerter);
    }
    expect(webhook.received).toHaveLength(1);
    const [{ body, headers }] = webhook.received;
    vi.setSystemTime(Number(headers["webhook-timestamp"]) * 1000);
    expect(new Webhook(webhook.secret).verify(body, headers).data.alerts).toEqual([
      {
        event: "player.waiting",
        at: expect.any(String),
        title: `Ada needs help on ${host.name}`,
        text: expect.stringMatching(/^Ada .*They have waited for 6\d seconds\.$/),
        url: `${ORIGIN}/desk?on=${host.id}&who=ada+%26+co`,
        simulated: false,
        host: { id: host.id, name: host.name },
        character: { id: "ada & co", name: "Ada" },
      },
    ]);
    expect(() => new Webhook(webhook.secret).verify(body.replace("Ada", "Eve"), headers)).toThrow(/signature/);
    expect(await logOf(webhook)).toMatchObject([{ id: headers["webhook-id"], status: "delivered", attempts: 1 }]);
  });

  test("a ghost, and whoever was last seen stuck on a quiet host, are not said to be waiting", async () => {
    const [webhook, quiet, haunted] = [await addWebhook(api), await addHost(), await addHost()];
    await quiet.hold(underTheMap({ ada: "Ada" }));
    await haunted.hold(adaAsGhost());
    later(2 * MINUTE);
    await haunted.report(adaAsGhost());
    await noticeAndSend(new Alerter(app));
    expect(webhook.received).toEqual([]);
  });

  test("a call for help brings the player's words, and the player hears that staff were told only once they were", async () => {
    const [webhook, host, alerter] = [await addWebhook(api, { kind: "discord" }), await addHost(), new Alerter(app)];
    const calls = [{ id: "1", character: "ada", text: "@everyone **help**" }];
    async function call() {
      await host.report(adaOnFoot(), { calls });
      await app.desk.calls.sync();
      return (await host.report(adaOnFoot(), { calls })).calls;
    }
    await call();
    await call();
    later(MINUTE);
    await call();
    webhook.answers.push(answering(500));
    await noticeAndSend(alerter);
    expect(await call()).toEqual([{ id: "1", status: "received" }]);

    await noticeAndSend(alerter);
    expect(await call()).toEqual([{ id: "1", status: "staff-told" }]);
    expect(JSON.parse(webhook.received[1].body).embeds[0].description).toContain("“@\u200beveryone \\*\\*help\\*\\*”");
  });

  test("a simulated host is told of only to a webhook that asks, and is marked", async () => {
    const [real, all] = [await addWebhook(api), await addWebhook(api, { kind: "discord", simulated: true })];
    const host = await addHost();
    await keepWaiting(host, { ada: "Ada" }, { simulated: true });
    await noticeAndSend(new Alerter(app));
    expect(JSON.parse(all.received[0].body).content).toBe(`Simulated: Ada needs help on ${host.name}`);

    // After a restart there is no report to say that it is simulated.
    await rememberHosts(app.desk);
    const restarted = new Alerter({ ...app, desk: createDesk(app.store, app.events) });
    later(5 * MINUTE);
    await noticeAndSend(restarted);
    expect(JSON.parse(all.received[1].body).content).toBe(`Simulated: ${host.name} has gone silent`);
    expect(real.received).toEqual([]);
  });

  test("a refused rescue is told of, but not to a webhook that was added after it", async () => {
    const [webhook, host] = [await addWebhook(api), await addHost()];
    const report = underTheMap({ ada: "Ada" });
    await host.hold(report);
    const subject = { hostId: host.id, characterId: "ada" };
    await api.desk.rescue({ ...subject, kind: "rescue", reason: "Fell" });
    await app.desk.commands.sync();
    const [{ id }] = (await host.report(report)).commands;
    await host.report(report, { acknowledgements: [{ id, outcome: "refused", detail: "No safe spot." }] });
    await app.desk.commands.sync();

    const newer = await addWebhook(api);
    await noticeAndSend(new Alerter(app));
    expect(alertsIn(webhook)).toMatchObject([
      [{ title: `The rescue of Ada on ${host.name} failed`, text: expect.stringContaining("No safe spot.") }],
    ]);
    expect(newer.received).toEqual([]);
  });

  test("a player who falls through the map is noticed, freed and reported to Discord with nobody signed in", async () => {
    const [webhook, host] = [await addWebhook(api, { kind: "discord" }), await addHost()];
    const at = (z) => ({
      vehicles: [],
      characters: [
        { id: "ada", name: "Ada", connected: true, isInVehicle: false, pawn: { position: [0, 0, z], parent: null } },
      ],
    });
    await host.report(at(0));
    await api.rules.set({ hostId: host.id, code: "falling", mode: "after", seconds: 5 });
    const rules = new RuleRunner(app.store, app.desk);
    let commands = [];
    for (let seconds = 0.5; commands.length === 0; seconds += 0.5) {
      expect(seconds).toBeLessThan(30);
      later(500);
      ({ commands } = await host.report(at(-400 * seconds ** 2)));
      await rules.run();
      await app.desk.commands.sync();
    }
    for (let count = 0; count < 12; count++) {
      later(500);
      await host.report(at(0), { acknowledgements: [{ id: commands[0].id, outcome: "done" }] });
    }
    await app.desk.commands.sync();
    await noticeAndSend(new Alerter(app));

    expect(webhook.received).toHaveLength(1);
    const { content, embeds } = JSON.parse(webhook.received[0].body);
    expect(content).toBe(`A rule rescued Ada on ${host.name}`);
    expect(embeds[0].description).toMatch(/By the rule “Likely.*A later report confirms it/);
    expect(embeds[0].description).toContain(`(${ORIGIN}/desk?on=${host.id}&who=ada)`);
  });

  test("each silence of a host is told of once, and not the time for which Motorpool was down", async () => {
    const [webhook, host, revoked] = [await addWebhook(api), await addHost(), await addHost(), await addHost()];
    for (const each of [host, revoked]) await each.report(adaDriving());
    await api.hosts.revokeKey({ id: revoked.id });
    later(60 * MINUTE);
    const alerter = new Alerter(app);
    await noticeAndSend(alerter);
    expect(webhook.received).toEqual([]);

    for (const isBack of [false, false, true]) {
      if (isBack) await host.report(adaDriving());
      later(5 * MINUTE);
      await noticeAndSend(alerter);
    }
    expect(titlesIn(webhook)).toEqual([[`${host.name} has gone silent`], [`${host.name} has gone silent`]]);
  });

  test("a model that traps three people is told of, and one that traps one person three times is not", async () => {
    const [webhook, alerter] = [await addWebhook(api, { events: ["model.trapping"] }), new Alerter(app)];
    const { vehicleId, modelId } = await smallFleet(api);
    async function trap(who) {
      const host = await addHost();
      await host.hold(recast(adaDriving({}, { driver: null }), who, vehicleId));
      await app.desk.findings.save();
      await noticeAndSend(alerter);
    }
    for (const who of ["ada", "ada", "ada", "ben"]) await trap(who);
    expect(webhook.received).toEqual([]);
    for (const who of ["cy", "dee"]) await trap(who);
    expect(alertsIn(webhook)).toMatchObject([
      [{ url: `${ORIGIN}/models/${modelId}`, text: expect.stringMatching(/^3 people/) }],
    ]);
  });

  test("a failed backup is told of once a day, also when the alert cannot be stored", async () => {
    const [webhook, alerter] = [await addWebhook(api, { events: ["backup.failed"] }), new Alerter(app)];
    const inTheWay = `${environment.MOTORPOOL_DATA}-${randomUUID()}`;
    await writeFile(inTheWay, "");
    const { dataFolder } = app.settings;
    vi.spyOn(app.store.log, "error").mockImplementation(() => {});
    onTestFinished(async () => {
      app.settings.dataFolder = dataFolder;
      await app.db.backupJob.deleteMany();
      await rm(inTheWay);
    });
    app.settings.dataFolder = inTheWay;
    await app.backups.runDue();

    await noticeAndSend(alerter);
    later(60 * MINUTE);
    await noticeAndSend(alerter);
    expect(alertsIn(webhook)).toMatchObject([
      [{ title: "The daily backup failed", text: expect.stringContaining("ENOTDIR") }],
    ]);

    later(24 * 60 * MINUTE);
    const readOnly = (work) =>
      app.db.$transaction(async (tx) => {
        await tx.$queryRaw`SET TRANSACTION READ ONLY`;
        return work(tx);
      });
    const db = new Proxy(app.db, { get: (real, key) => (key === "$transaction" ? readOnly : real[key]) });
    await noticeAndSend(new Alerter({ ...app, store: { ...app.store, db } }));
    expect(titlesIn(webhook)).toEqual([["The daily backup failed"], ["The daily backup failed"]]);
  });
});

describe("delivery", () => {
  test("a burst is one message, and a steady trickle does not hold it back for ever", async () => {
    const webhook = await addWebhook(api, { events: ["player.waiting"], waitingSeconds: 5 });
    const [host, alerter] = [await addHost(), new Alerter(app)];
    const people = {};
    for (let step = 0; webhook.received.length === 0; step++) {
      expect(step * 3000).toBeLessThan(LONGEST_BURST_MS + 12_000);
      people[`p${step}`] = `Player ${step}`;
      await host.hold(underTheMap(people));
      await pass(alerter);
      later(3000);
    }
    const [{ alerts, alertCount }] = await logOf(webhook);
    expect(alertCount).toBeGreaterThanOrEqual(9);
    expect(alertsIn(webhook)[0]).toHaveLength(alertCount);
    expect(alerts[0].title).toMatch(/^Player 0 /);
  });

  test("Discord's retry_after is waited out, also by the test button", async () => {
    const { webhook, alerter } = await withAlert({ kind: "discord" });
    webhook.answers.push(answering(429, { retry_after: 64.57, global: false }));
    await pass(alerter);
    later(55_000);
    await pass(alerter);
    await expect(api.webhooks.test({ id: webhook.id })).rejects.toThrow(/asked for a pause/);
    expect(webhook.received).toHaveLength(1);
    later(10_000);
    await pass(alerter);
    expect(await logOf(webhook)).toMatchObject([{ status: "delivered", attempts: 2 }]);
  });

  test("an outage is tried less and less often under one id, and given up after a day", async () => {
    const { webhook, alerter } = await withAlert();
    webhook.answers.push(answering(502), (response) => response.destroy(), answering(502), answering(502));
    const sent = [];
    for (const wait of [0, 5000, 5000, 5000, GIVE_UP_AFTER_MS, 60 * MINUTE]) {
      later(wait);
      await pass(alerter);
      sent.push(webhook.received.length);
    }
    expect(sent).toEqual([1, 2, 2, 3, 4, 4]);
    expect(new Set(webhook.received.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
    expect(await logOf(webhook)).toMatchObject([{ status: "failed", detail: expect.stringContaining("Given up") }]);
  });

  test("a webhook that Discord has deleted is not tried again until it has a new address", async () => {
    const { webhook, host, alerter } = await withAlert({ kind: "discord" });
    webhook.answers.push(answering(404, { message: "Unknown Webhook", code: 10015 }));
    await pass(alerter);
    await keepWaiting(host, { ben: "Ben" });
    await noticeAndSend(alerter);
    await expect(api.webhooks.test({ id: webhook.id })).rejects.toThrow(/Give it a new one/);
    expect([webhook.received.length, (await stateOf(webhook)).address]).toEqual([1, "gone"]);

    await api.webhooks.replaceAddress({ id: webhook.id, url: `${webhook.url}2` });
    await host.report(underTheMap({ ben: "Ben" }));
    await noticeAndSend(alerter);
    expect(webhook.received[1]).toMatchObject({
      path: expect.stringContaining("2?"),
      body: expect.stringMatching(/Ben/),
    });
  });

  test("a message that is waiting goes to a new address at once", async () => {
    const { webhook, alerter } = await withAlert();
    webhook.answers.push(answering(503, {}, { "retry-after": "3600" }));
    await pass(alerter);
    await api.webhooks.replaceAddress({ id: webhook.id, url: `${webhook.url}2` });
    await pass(alerter);
    expect(await logOf(webhook)).toMatchObject([{ status: "delivered", attempts: 2 }]);
  });

  test("a receiver that hangs holds up no other", async () => {
    const slow = await addWebhook(api, { events: ["player.waiting"] });
    const { webhook, alerter } = await withAlert();
    const hung = new Promise((resolve) => slow.answers.push(resolve));
    await alerter.pass();
    await vi.waitUntil(() => webhook.received.length === 1, 8000);
    (await hung).end();
    await alerter.settled();
    expect(await logOf(slow)).toMatchObject([{ status: "delivered", attempts: 1 }]);
  });

  test("a paused webhook is sent nothing, then or afterwards", async () => {
    const { webhook, alerter } = await withAlert();
    for (const paused of [true, false]) {
      await api.webhooks.update({ id: webhook.id, paused });
      await noticeAndSend(alerter);
    }
    expect(webhook.received).toEqual([]);
  });

  test("a redirect is not followed", async () => {
    const [webhook, elsewhere] = [await addWebhook(api), await addWebhook(api)];
    webhook.answers.push(answering(307, {}, { location: elsewhere.url }));
    const { status, detail } = await api.webhooks.test({ id: webhook.id });
    expect([status, detail]).toEqual(["failed", expect.stringContaining("Redirects are not followed")]);
    expect(elsewhere.received).toEqual([]);
  });

  test("a name is held to the address rule once it is looked up", async () => {
    const receiver = await startReceiver();
    onTestFinished(receiver.stop);
    const message = { url: receiver.url.replace("127.0.0.1", "localhost"), headers: {}, body: "{}" };
    expect(await post(message, "json", ["192.0.2.0/24"])).toMatchObject({
      failure: expect.stringMatching(/private/),
      isFinal: true,
    });
    expect(await post({ ...message, url: receiver.url }, "json", [])).toMatchObject({ isFinal: true });
    expect(receiver.received).toEqual([]);
    expect(await post(message, "json", ["127.0.0.1/32"])).toMatchObject({ status: 200 });
  });

  test("the log is paged, and kept for 30 days", async () => {
    const { id } = await addWebhook(api);
    const sent = [];
    for (let count = 0; count < 3; count++) {
      later(1000);
      sent.unshift((await api.webhooks.test({ id })).id);
    }
    const first = await api.webhooks.deliveries({ limit: 2 });
    const second = await api.webhooks.deliveries({ limit: 2, cursor: first.nextCursor });
    expect([...first.items, ...second.items].map((item) => item.id)).toEqual(sent);
    later(31 * 24 * 60 * MINUTE);
    await pass(new Alerter(app));
    expect(await logOf({ id })).toEqual([]);
  });
});

describe("webhooks", () => {
  test("only admins see them", async () => {
    const support = await staff("support");
    await expect(support.api.webhooks.list()).rejects.toMatchObject({ code: "FORBIDDEN" });
    await expect(support.api.webhooks.deliveries({})).rejects.toMatchObject({ code: "FORBIDDEN" });
  });

  test("two admins' edits of different fields both hold, and of one field conflict", async () => {
    const { id, version } = await stateOf(await addWebhook(api));
    await api.webhooks.update({ id, version, events: ["host.silent"] });
    await api.webhooks.update({ id, version, silentMinutes: 2 });
    await expect(api.webhooks.update({ id, version, events: ["backup.failed"] })).rejects.toThrow(/chose other events/);
    expect(await stateOf({ id })).toMatchObject({ events: ["host.silent"], silentMinutes: 2, waitingSeconds: 60 });
  });

  test("no answer, error, log or backup holds an address or a signing secret", async () => {
    const logged = ["debug", "info", "warn", "error"].map((level) => vi.spyOn(app.log, level));
    const webhook = await addWebhook(api);
    const { id, url, secret } = webhook;
    const refusal = (request) => request.then(expect.unreachable, (error) => [error.message, error.data]);
    webhook.answers.push(answering(404, { message: `Cannot POST ${url}` }), (response) => response.destroy());
    const seen = [
      await api.webhooks.test({ id }),
      await api.webhooks.test({ id }),
      await refusal(api.webhooks.create({ name: url, kind: "json", url })),
      await refusal(api.webhooks.create({ name: "Typo", kind: "json", url: `x${url}` })),
      await refusal(api.webhooks.replaceAddress({ id, url: url + "x".repeat(2000) })),
      await api.webhooks.update({ id, name: "Renamed" }),
      await refusal(api.webhooks.update({ id, version: 0, name: "Again" })),
      await api.webhooks.list(),
      await logOf(webhook),
      await api.audit.list({}),
      logged.map(({ mock }) => mock.calls),
      gunzipSync(await (await fetch("/backup")).arrayBuffer()).toString(),
    ];
    expect(JSON.stringify(seen)).toContain("Renamed");
    for (const part of [WEBHOOK_TOKEN, new URL(url).host, secret]) expect(JSON.stringify(seen)).not.toContain(part);
  });
});
