import { expect, onTestFinished, test } from "vitest";
import { ALLOW_LOOPBACK, later, noticeAndSend, pass, underTheMap } from "@/lib/server/testing/alerts";
import { newDatabase, openTestApp } from "@/lib/server/testing/app";
import { answering, startReceiver } from "@/lib/server/testing/receiver";
import { ScriptedHost } from "@/lib/server/testing/scripted-host";
import { Alerter } from "./alerter";

/** An installation whose first attempt to tell of Ada has failed. */
async function withPendingDelivery() {
  const opened = await openTestApp({ ...(await newDatabase()), ...ALLOW_LOOPBACK });
  const receiver = await startReceiver();
  onTestFinished(receiver.stop);
  const { id } = await opened.api.webhooks.create({ name: "Staff", kind: "json", url: receiver.url });
  const host = await ScriptedHost.register(opened.api, (key) => opened.clientWith(key).api);
  await host.hold(underTheMap({ ada: "Ada" }));
  later(61_000);
  await host.report(underTheMap({ ada: "Ada" }));
  receiver.answers.push(answering(503));
  await noticeAndSend(new Alerter(opened.app));
  return { ...opened, receiver, host, id };
}

test("a delivery outlives a restart, after which the same wait is not told of again", async () => {
  const { app, environment, receiver, host } = await withPendingDelivery();
  await app.desk.findings.save();
  await app.close();

  const restarted = await openTestApp(environment);
  onTestFinished(() => restarted.app.close());
  await restarted.app.desk.findings.loadOpen();
  host.api = restarted.clientWith(host.key).api.host;
  const alerter = new Alerter(restarted.app);
  for (const wait of [5000, 20 * 60_000]) {
    later(wait);
    await host.hold(underTheMap({ ada: "Ada" }));
    await noticeAndSend(alerter);
  }
  const [first, second, ...more] = receiver.received;
  expect([second.body, second.headers["webhook-id"], more]).toEqual([first.body, first.headers["webhook-id"], []]);
});

test("a restore keeps today's addresses, repeats no message, and on another installation tells nobody", async () => {
  const { app, api, fetch, receiver, id } = await withPendingDelivery();
  onTestFinished(() => app.close());
  const leaked = await api.webhooks.create({ name: "Leaked", kind: "discord", url: receiver.url });
  const backup = new File([await (await fetch("/backup")).arrayBuffer()], "backup.gz");
  await api.webhooks.remove({ id: leaked.id });
  await api.webhooks.replaceAddress({ id, url: `${receiver.url}-new` });

  expect((await api.backups.restore(backup)).summary).toContain("Sending no alerts until given an address: Leaked.");
  later(60_000);
  await noticeAndSend(new Alerter(app));
  await api.webhooks.test({ id });
  expect(receiver.received.slice(1)).toMatchObject([{ path: expect.stringMatching(/-new$/) }]);

  const copy = await openTestApp();
  onTestFinished(() => copy.app.close());
  expect((await copy.api.backups.restore(backup)).summary).toContain("until given an address: Leaked, Staff.");
  await pass(new Alerter(copy.app));
  expect((await copy.api.webhooks.list()).items).toMatchObject([{ address: "missing" }, { address: "missing" }]);
  // Loopback is not allowed there.
  await expect(copy.api.webhooks.replaceAddress({ id, url: receiver.url })).rejects.toThrow(/MOTORPOOL_WEBHOOK_ALLOW/);
  expect(receiver.received).toHaveLength(2);
});
