import { mkdtempSync, readdirSync } from "node:fs";
import path from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, inject, onTestFinished, test, vi } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { contentsOf } from "@/lib/server/testing/contents";
import { smallFleet } from "@/lib/server/testing/fleet";

const { api, app, fetch, staff } = await testApp();
const fleet = await smallFleet(api);
await fleet.grant(fleet.ada, "Drive", { reason: "“Quotes”, \\ and \u2028 stay" });
const admin = await staff("admin");
const backup = Buffer.from(await (await fetch("/backup")).arrayBuffer());
const saved = await contentsOf(app.db);

const restore = (bytes) => api.backups.restore(new File([bytes], "backup.gz"));
const edited = (edit) => gzipSync(edit(gunzipSync(backup).toString()));

test.each([
  ["cut short", backup.subarray(0, -20), /damaged/],
  ["with one byte changed", backup.map((byte, at) => (at === 700 ? byte ^ 1 : byte)), /damaged/],
  ["that is another file", Buffer.from("Plate,Model\n"), /not a Motorpool backup/],
  ["that was unpacked", gunzipSync(backup), /not gzipped/],
  [
    "with a line of 600 MB",
    Buffer.concat(Array(600).fill(gzipSync(Buffer.alloc(2 ** 20, "x")))),
    /line of over 256 MB/,
  ],
  ["without its last lines", edited((text) => text.split("\n").slice(0, 3).join("\n")), /stops before its end/],
  ["whose rows are not JSON", edited((text) => text.replace('"rows":[{', '"rows":[{{')), /damaged/],
  ["whose rows do not fit", edited((text) => text.replace(/\{"table":"Character",.*\n/, "")), /damaged/],
  ["in a newer format", edited((text) => text.replace("backup/1", "backup/2")), /motorpool\.backup\/2, from a newer/],
  ["of a newer schema", edited((text) => text.replace(/\d+_start/, "29990101000000_trailers")), /newer.*_trailers/],
])("a backup %s is refused, and nothing changes", async (_, bytes, cause) => {
  await expect(restore(bytes)).rejects.toThrow(cause);
  expect(await contentsOf(app.db)).toEqual(saved);
});

test("a backup holds no session and no signing secret", async () => {
  const text = gunzipSync(backup).toString();
  expect(text).toContain(admin.email);
  expect(text).not.toContain((await app.db.session.findFirstOrThrow()).token);
  expect(text).not.toContain("SigningSecret");
});

test("a download leaves no file behind, even if it is never read", async () => {
  const temporary = mkdtempSync(path.join(inject("scratch"), "temporary-"));
  for (const name of ["TMPDIR", "TEMP"]) vi.stubEnv(name, temporary);
  onTestFinished(() => void vi.unstubAllEnvs());
  const aborting = new AbortController();
  const response = await fetch("/backup", { signal: aborting.signal });
  expect([response.status, readdirSync(temporary)]).toEqual([200, []]);
  aborting.abort();
});

test("a restore brings back every row, signs everyone out, and work goes on from there", async () => {
  await api.vehicles.remove({ id: fleet.vehicleId });
  await smallFleet(api);

  await restore(backup);
  expect(await contentsOf(app.db)).toEqual(saved);
  await expect(admin.api.session.get()).rejects.toMatchObject({ status: 401 });
  await fleet.grant(fleet.bo, "Use");
  expect(await fleet.holders()).toEqual({ [fleet.owner]: "Drive", [fleet.ada]: "Drive", [fleet.bo]: "Use" });
  await expect(app.db.auditEntry.deleteMany()).rejects.toThrow("is history");
});

test("a backup that an editor saved again restores the same", async () => {
  await restore(edited((text) => `\uFEFF${text.replace(/^\{("\w+"):/gm, "{ $1: ").replaceAll("\n", "\r\n")}\r\n`));
  expect(await contentsOf(app.db)).toEqual(saved);
});
