import { expect, onTestFinished, test } from "vitest";
import { adaDriving } from "@/lib/diagnosis/testing";
import { examine } from "@/lib/server/doctor";
import { newDatabase, openTestApp } from "@/lib/server/testing/app";
import { startPostgres } from "@/lib/server/testing/postgres-server";
import { ScriptedHost } from "@/lib/server/testing/scripted-host";

const TOKEN = "0123456789abcdef0123456789abcdef";

test("with the database away, metrics still answer, and doctor says so without its password", async () => {
  const postgres = await startPostgres();
  const DATABASE_URL = postgres.url.replace("@", ":hunter2@");
  const environment = { ...(await newDatabase()), DATABASE_URL, MOTORPOOL_LOG: "silent" };
  const { app, api, clientWith } = await openTestApp({ ...environment, MOTORPOOL_METRICS_TOKEN: TOKEN });
  onTestFinished(() => app.close().then(postgres.start).finally(postgres.remove));
  const scrape = async () => (await app.metrics.answer(new Headers({ authorization: `Bearer ${TOKEN}` }))).text();
  const host = await ScriptedHost.register(api, (key) => clientWith(key).api);
  await host.report(adaDriving());
  expect(await scrape()).toContain("motorpool_database_up 1");

  await postgres.stop();
  await host.report(adaDriving());
  const text = await scrape();
  expect(text).toContain("motorpool_database_up 0");
  expect(text).toContain(`motorpool_host_up{host="${host.name}",simulated="false"} 1`);

  const checks = await examine(environment, undefined, () => {});
  expect(checks).toContainEqual(
    expect.objectContaining({ verdict: "fail", advice: expect.stringMatching(/out of reach/) }),
  );
  expect(JSON.stringify(checks)).not.toContain("hunter2");
});
