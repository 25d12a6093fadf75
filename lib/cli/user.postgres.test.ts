import { expect, test } from "vitest";
import { announceInstance } from "@/lib/server/core/instances";
import { testApp } from "@/lib/server/testing/app";
import { motorpool } from "@/lib/server/testing/process";

const { app, environment } = await testApp();
const addUser = async () => (await motorpool(["user", "add", "zoe@example.org"], environment)).stdout;

test("the link leads to an instance that runs, or else to where the last one did", async () => {
  const stopFirst = await announceInstance(app.store, "http://127.0.0.1:8443", app.settings);
  const stopSecond = await announceInstance(app.store, "http://127.0.0.1:9000", app.settings);
  await stopSecond();
  expect(await addUser()).toMatch(/ http:\/\/127\.0\.0\.1:8443\/invite\S+\s+$/);
  await stopFirst();
  expect(await addUser()).toMatch(/ http:\/\/127\.0\.0\.1:8443\/invite\S+\s+Start Motorpool first/);
});
