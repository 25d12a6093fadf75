import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { fold } from "@/lib/formats/fold";
import { testApp } from "@/lib/server/testing/app";
import { smallFleet } from "@/lib/server/testing/fleet";

const { api } = await testApp();

async function everyPage(list, input) {
  const items = [];
  let cursor;
  do {
    const page = await list({ ...input, cursor });
    items.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return items;
}

test("a plate with a name finds that holder's grant, and that owner's vehicle", async () => {
  const { vehicleId, plate, ada, bo, grant } = await smallFleet(api);
  const { id } = await grant(ada, "Use");
  await grant(bo, "Use");
  expect((await api.grants.list({ search: `${plate} ada` })).items).toMatchObject([{ id }]);
  expect((await api.vehicles.list({ search: `olga ${plate}` })).items).toMatchObject([{ id: vehicleId }]);
  expect((await api.vehicles.list({ search: `zed ${plate}` })).items).toEqual([]);
});

test("names that fold to a great length are paged like any others", async () => {
  const ids = ["long-1", "long-2", "long-3"];
  for (const id of ids) await api.characters.create({ id, name: "ﷺ".repeat(120) });
  expect((await everyPage(api.characters.list, { search: "long-", limit: 1 })).map(({ id }) => id)).toEqual(ids);
});

const SIZE = 2400;
/** Some words are in over a thousand rows, some in a few, and some in both tables. */
const crowd = Array.from({ length: SIZE }, (_, n) => ({
  name: `${n % 2 ? "Juno" : "Kirk"} ${n % 5 < 3 ? "Wexley" : n % 100 === 3 ? "Cabot" : "Yule"}`,
  plate: `${n % 3 ? "CAB" : n % 99 ? "TRUCK" : "JUNO"}-${n}`,
  reason: n % 7 ? "Night shift" : `Wexley's café ${n}`,
}));

beforeAll(async () => {
  const load = async (kind, header, row) => {
    const file = new File([[header, ...crowd.map(row)].join("\n")], "crowd.csv");
    for await (const event of await api.sheets.import({ kind, file })) expect(event.report?.errors ?? []).toEqual([]);
  };
  await load("characters", "Id,Name", ({ name }, n) => `#${n},${name}`);
  await load("vehicles", "Id,Plate", ({ plate }, n) => `@${n},${plate}`);
  await load("grants", "Vehicle,Character,Level,Reason", ({ plate, reason }, n) => `${plate},#${n},Use,${reason}`);
}, 120_000);

test("common and rare words find, in a list and in a bulk action, the grants that have them all", async () => {
  const words = fc.subarray(["juno", "wexley", "cabot", "cab", "truck", "-12", "shift", "cafe", "nowhere"], {
    minLength: 1,
    maxLength: 3,
  });
  await fc.assert(
    fc.asyncProperty(words, async (typed) => {
      const search = typed.join(" ");
      const expected = crowd.filter(({ name, plate, reason }) =>
        typed.every((word) => fold(`${name} ${plate} ${reason}`).includes(word)),
      );
      const found = (await everyPage(api.grants.list, { search, limit: 500 })).map(({ vehicle }) => vehicle.plate);
      expect(found.filter((plate) => !plate.startsWith("P-")).sort()).toEqual(
        expected.map(({ plate }) => plate).sort(),
      );
      expect((await api.grants.bulkRevoke({ grants: { matching: { search } }, dryRun: true })).count).toBe(
        found.length,
      );
    }),
    { seed: 12, numRuns: 30, examples: [[["juno", "wexley"]], [["cab", "wexley"]], [["cab", "wexley", "shift"]]] },
  );
}, 120_000);
