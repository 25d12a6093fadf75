import { expect, onTestFinished, test } from "vitest";
import { adaDriving, OFFSETS } from "@/lib/diagnosis/testing";
import { rememberHosts } from "@/lib/server/hosts/desk/registered-hosts";
import { addWebhook, ALLOW_LOOPBACK } from "@/lib/server/testing/alerts";
import { newDatabase, openTestApp } from "@/lib/server/testing/app";
import { answering } from "@/lib/server/testing/receiver";
import { ScriptedHost } from "@/lib/server/testing/scripted-host";

test("each first step ticks itself on evidence, and neither the demo nor a simulator ticks one", async () => {
  const { api, app, clientWith } = await openTestApp({ ...(await newDatabase()), ...ALLOW_LOOPBACK });
  onTestFinished(() => app.close());
  const ticked = async () => Object.entries(await api.firstSteps.get()).flatMap(([step, is]) => (is ? step : []));
  const addHost = () => ScriptedHost.register(api, (key) => clientWith(key).api);

  await api.demo.add();
  const [simulator, game] = [await addHost(), await addHost()];
  await simulator.api.fleet({});
  await simulator.report(adaDriving(), { simulated: true });
  await rememberHosts(app.desk);
  app.desk.liveHosts.forget(simulator.id);
  const webhook = await addWebhook(api);
  webhook.answers.push(answering(500));
  await api.webhooks.test({ id: webhook.id });
  expect(await ticked()).toEqual([]);

  const prefab = { path: "prefabs/taxi.prefab", offsets: OFFSETS, appearance: null };
  await api.models.create({ name: "Own taxi", prefab });
  expect(await ticked()).toEqual(["project"]);
  await game.api.state({});
  expect(await ticked()).toEqual(["project", "library"]);
  await game.report(adaDriving());
  await api.webhooks.test({ id: webhook.id });
  expect(await ticked()).toEqual(["project", "library", "report", "alert"]);

  await api.webhooks.remove({ id: webhook.id });
  await api.hosts.remove({ id: game.id });
  await api.firstSteps.setHidden({ hidden: true });
  expect(await ticked()).toEqual(["project", "library", "report", "alert", "hidden"]);
});
