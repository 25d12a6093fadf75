import { afterAll, expect, test, vi } from "vitest";
import { addWebhook, ALLOW_LOOPBACK, later, noticeAndSend, pass, underTheMap } from "@/lib/server/testing/alerts";
import { newDatabase, openTestApp } from "@/lib/server/testing/app";
import { ScriptedHost } from "@/lib/server/testing/scripted-host";
import { Alerter } from "./alerter";
import { LEASE_MS, QUIET_MS } from "./outbox";

const environment = { ...(await newDatabase()), ...ALLOW_LOOPBACK };
const instances = [await openTestApp(environment), await openTestApp(environment), await openTestApp(environment)];
afterAll(() => Promise.all(instances.map(({ app }) => app.close())));
const [{ api, clientWith }] = instances;
const host = await ScriptedHost.register(api, (key) => clientWith(key).api);
const alerters = instances.map(({ app }) => new Alerter(app));

async function keepWaiting(people) {
  await host.hold(underTheMap(people));
  later(61_000);
  await host.report(underTheMap(people));
  const hasHeard = ({ app }) => app.desk.liveHosts.get(host.id)?.header.sequence === host.sequence;
  while (!instances.every(hasHeard)) await new Promise((resolve) => setTimeout(resolve, 10));
}

test("three instances that look at the same moment send each burst once", async () => {
  const { received } = await addWebhook(api);
  for (let round = 0; round < 5; round++) {
    await keepWaiting(Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`${round}-${index}`, "Someone"])));
    await noticeAndSend(...alerters);
  }
  expect(received.map(({ body }) => JSON.parse(body).data.alerts.length)).toEqual([60, 60, 60, 60, 60]);
});

test("a message that one instance is sending is left to it, until it is presumed dead", async () => {
  const { received, answers } = await addWebhook(api, { events: ["player.waiting"] });
  const [first, ...others] = alerters;
  await keepWaiting({ ada: "Ada" });
  await pass(first);
  later(QUIET_MS);
  const hung = new Promise((resolve) => answers.push(resolve));
  await first.pass();
  const response = await hung;
  await pass(...others);
  expect(received).toHaveLength(1);

  vi.setSystemTime(Date.now() + LEASE_MS);
  await pass(...others);
  expect(received.map(({ headers }) => headers["webhook-id"])).toEqual(
    Array(2).fill(received[0].headers["webhook-id"]),
  );
  response.destroy();
  await first.settled();
  expect((await api.webhooks.deliveries({})).items).toMatchObject([
    { status: "delivered", detail: expect.stringMatching(/200/) },
  ]);
});
