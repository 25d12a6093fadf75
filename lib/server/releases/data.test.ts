import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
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

test("a sale that 0.1.0 recorded is still known when it is retried", async () => {
  const lines = gunzipSync(readFileSync(releaseFile("0.1.0", "data.backup.gz")))
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const rowsOf = (name) => lines.find(({ table }) => table === name).rows;
  // That backup has no sale, so its one transfer is made into one.
  const transfer = rowsOf("AuditEntry").find(({ action }) => action === "vehicle.transfer");
  const hostId = (transfer.actorId = rowsOf("Host")[0].id);
  const row = { hostId, saleId: "1", vehicleId: "taxi", buyerId: "zoe", createdAt: transfer.at };
  lines.splice(-1, 0, { table: "HostSale", rows: [row] });
  await api.backups.restore(
    new File([gzipSync(lines.map((line) => `${JSON.stringify(line)}\n`).join(""))], "data.backup.gz"),
  );

  const { host } = clientWith((await api.hosts.replaceKey({ id: hostId })).key).api;
  const sale = { id: "taxi", saleId: "1", buyerId: "zoe", expectedOwnerId: "cy" };
  expect((await host.sell(sale)).summary).toBe("This sale was recorded already.");
  await expect(host.sell({ ...sale, expectedOwnerId: "bo" })).rejects.toMatchObject({ status: 409 });
});
