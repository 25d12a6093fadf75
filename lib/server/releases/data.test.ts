import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { signIn } from "@/lib/server/testing/process";
import { keptForm, releaseFile, releases } from "./files";

const { api, app, clientWith } = await testApp();

const RENAMED = { HostSale: "HostRequest" };

test.each(releases())("the data of %s opens whole", async (version) => {
  const backup = readFileSync(releaseFile(version, "data.backup.gz"));
  const { email, token, hostKey, answers } = JSON.parse(readFileSync(releaseFile(version, "answers.json"), "utf8"));
  await api.backups.restore(new File([backup], "data.backup.gz"));

  const admin = clientWith({ cookie: await signIn("http://motorpool", email, (request) => app.fetch(request)) });
  for (const [route, answer] of Object.entries(answers))
    expect(await keptForm(await admin.fetch(route)), route).toMatchObject(answer);
  expect((await clientWith(token).fetch("/vehicles")).status).toBe(200);
  expect((await clientWith(hostKey).fetch("/host/fleet")).status).toBe(200);

  // Tables that no answer shows. A migration that renames one says so here.
  for (const line of gunzipSync(backup).toString().trim().split("\n").slice(1, -1)) {
    const { table, rows } = JSON.parse(line);
    const [{ count }] = await app.db.$queryRawUnsafe(`SELECT count(*)::int FROM "${RENAMED[table] ?? table}"`);
    expect(count, table).toBeGreaterThanOrEqual(rows.length);
  }
});
