import { afterAll, expect, test } from "vitest";
import { openTestApp, testApp } from "@/lib/server/testing/app";
import { smallFleet } from "@/lib/server/testing/fleet";

// Two instances, since one queues its own writes and would hide a race.
const { api, app, environment } = await testApp();
const { api: other, app: otherApp } = await openTestApp(environment);
afterAll(() => otherApp.close());

const ROUNDS = [1, 2, 3, 4, 5, 6];
const waitingForLocks = async () =>
  (await app.db.$queryRaw`SELECT count(*)::int FROM pg_locks WHERE NOT granted`)[0].count;

/** Holds the change counter until both transactions are under way, so that they are sure to overlap. */
async function race(round, ...calls) {
  const results = [];
  await app.db.$transaction(async (tx) => {
    await tx.$queryRaw`SELECT 1 FROM "ChangeCounter" FOR UPDATE`;
    for (const [place, index] of (round % 2 ? [0, 1] : [1, 0]).entries()) {
      results[index] = calls[index]().catch((error) => error);
      await expect.poll(waitingForLocks, { interval: 5, timeout: 20_000 }).toBeGreaterThan(place);
    }
  });
  return Promise.all(results);
}

test.each(ROUNDS)("of two transfers, one wins and the other is told (%i)", async (round) => {
  const { vehicleId: id, owner, ada, bo, holders } = await smallFleet(api);
  const results = await race(
    round,
    () => api.vehicles.transfer({ id, ownerId: ada, expectedOwnerId: owner }),
    () => other.vehicles.transfer({ id, ownerId: bo, expectedOwnerId: owner }),
  );
  expect(results.filter((result) => result instanceof Error)).toMatchObject([
    { status: 409, message: expect.stringContaining("changed hands") },
  ]);
  expect(await holders()).toEqual({ [results[0] instanceof Error ? bo : ada]: "Drive" });
});

test.each(ROUNDS)("a grant outlives a transfer only if it came after it (%i)", async (round) => {
  const { vehicleId: id, owner, ada, bo, grant, holders } = await smallFleet(api);
  const [given, sale] = await race(
    round,
    () => grant(ada, "Drive"),
    () => other.vehicles.transfer({ id, ownerId: bo, expectedOwnerId: owner }),
  );
  expect(await holders()).toEqual({ [bo]: "Drive", ...(given.receipt.change > sale.change && { [ada]: "Drive" }) });
});

test.each(ROUNDS)("of an undo and an edit, one wins and the other is told (%i)", async (round) => {
  const { owner, ada, grant, holders } = await smallFleet(api);
  const { id, receipt } = await grant(ada, "Use");
  const [undone, edited] = await race(
    round,
    () => api.audit.undo({ change: receipt.change }),
    () => other.grants.update({ id, level: "Drive" }),
  );
  expect([undone, edited].filter((result) => result instanceof Error)).toMatchObject([{ status: 409 }]);
  expect(await holders()).toEqual({ [owner]: "Drive", ...(undone instanceof Error && { [ada]: "Drive" }) });
});

test("of two admins who disable each other, one stays", async () => {
  const admit = (email) => api.staff.admit({ email, password: "long enough words" });
  const [first, second] = [await admit("first@example.org"), await admit("second@example.org")];
  const results = await race(
    1,
    () => api.staff.update({ id: first.id, disabled: true }),
    () => other.staff.update({ id: second.id, disabled: true }),
  );
  expect(results.filter((result) => result instanceof Error)).toMatchObject([
    { message: expect.stringContaining("last admin") },
  ]);
});
