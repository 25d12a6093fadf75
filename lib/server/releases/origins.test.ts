import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { testApp } from "@/lib/server/testing/app";
import { releaseFile } from "./files";

const { api } = await testApp();
const day = (number) => new Date(Date.UTC(2026, 0, number - 99)).toISOString();

/** Changes 100 and up, with the rows as 0.1.0 wrote them: each extension and undo is stamped with its own time. */
const ACTIONS = [
  ["grant.give", "Avery"],
  ["grant.bulk-extend", "Blake"],
  ["grant.bulk-give", "Casey"],
  ["vehicle.transfer", "Drew"],
  ["audit.undo", "Drew", 103],
  ["grant.bulk-give", "Casey"],
];
const REASON = "ÖL für ШКОЛА, Straße, ΟΔΟΣ, バス";
const opened = (startedIn, endedIn) => ({
  startedIn,
  startedAt: day(startedIn),
  endedIn,
  endedAt: endedIn && day(endedIn),
});
const grant = (id, startedIn, endedIn, more) => ({
  ...{ id, vehicleId: "old", characterId: "holder", level: "Drive", reason: "", expiresAt: "2999-01-01T00:00Z" },
  ...{ ...opened(startedIn, endedIn), ending: endedIn && "replaced", ...more },
});
const thing = { demo: false, createdAt: day(100) };
const ROWS = {
  Vehicle: [{ ...thing, id: "old", search: "old", driverSeatOffset: [], passengerSeatOffset: [], exitOffset: [] }],
  Character: ["holder", "seller", "buyer"].map((id) => ({ ...thing, id, name: id, search: id })),
  Group: [{ ...thing, id: "crew", name: "Roadies", search: "roadies" }],
  Ownership: [
    { id: 100, vehicleId: "old", characterId: "seller", ...opened(100, 103) },
    { id: 101, vehicleId: "old", characterId: "buyer", ...opened(103, 104) },
    { id: 102, vehicleId: "old", characterId: "seller", ...opened(104, null) },
  ],
  Grant: [
    grant(100, 100, 101, { givenBy: "Avery", reason: REASON }),
    grant(101, 101, 102, { givenBy: "Blake", reason: REASON }),
    grant(102, 102, 103, { givenBy: "Casey", ending: "transferred" }),
    grant(103, 104, null, { givenBy: "Casey" }),
    grant(104, 105, null, { givenBy: "Casey", characterId: null, groupId: "crew" }),
  ],
  AuditEntry: ACTIONS.map(([action, actorName, undoes], index) => ({
    ...{ number: 100 + index, at: day(100 + index), action, actorName, undoes },
    ...{ summary: "", reason: "", search: "", undoable: !undoes },
  })),
};

beforeAll(async () => {
  const lines = gunzipSync(readFileSync(releaseFile("0.1.0", "data.backup.gz")))
    .toString()
    .trim()
    .split("\n");
  lines.splice(-1, 0, ...Object.entries(ROWS).map(([table, rows]) => JSON.stringify({ table, rows })));
  await api.backups.restore(new File([gzipSync(lines.join("\n"))], "data.backup.gz"));
}, 60_000);

test("a released grant gets back its giver, its date and the reason that a bulk give wiped", async () => {
  expect((await api.grants.list({ vehicleId: "old" })).items).toMatchObject([
    { id: 104, givenBy: "Casey", givenAt: day(105), reason: "" },
    { id: 103, givenBy: "Avery", givenAt: day(100), reason: REASON },
  ]);
});

test("a released ownership that an undo brought back dates from its start", async () => {
  const { sentence } = await api.access.explain({ vehicleId: "old", characterId: "seller", level: "Drive" });
  expect(sentence).toContain("owned it since 1 Jan 2026");
});

test.each([{ groupId: "crew" }, { search: "roadies" }])("a released bulk change is found by %o", async (filter) => {
  expect((await api.audit.list(filter)).items).toMatchObject([{ number: 105 }]);
});

test.each(["öl fur", "школа", "STRASSE", "οδός", "バス"])("a released reason is found by %s", async (search) => {
  expect((await api.grants.list({ search })).items).toMatchObject([{ id: 103 }]);
});
