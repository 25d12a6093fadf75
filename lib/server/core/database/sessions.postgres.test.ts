import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { CHANGE } from "@/lib/server/core/live/events";
import { newDatabase, openTestApp } from "@/lib/server/testing/app";
import { smallFleet } from "@/lib/server/testing/fleet";
import { PGBOUNCER, startPgBouncer } from "@/lib/server/testing/pgbouncer";

/** A database whose sessions start in Berlin's zone and write dates the German way, and a plain client of it. */
async function inBerlin() {
  const environment = await newDatabase();
  const direct = new pg.Client(environment.DATABASE_URL);
  await direct.connect();
  onTestFinished(() => direct.end());
  await direct.query(`ALTER DATABASE ${direct.database} SET timezone = 'Europe/Berlin'`);
  await direct.query(`ALTER DATABASE ${direct.database} SET datestyle = 'German'`);
  return { url: environment.DATABASE_URL, direct };
}

async function opened(DATABASE_URL) {
  const instance = await openTestApp({ DATABASE_URL });
  onTestFinished(() => instance.app.close());
  return instance;
}

async function expectTrueTimes({ api }, direct) {
  const expiresAt = "2041-07-01T12:00:00.000Z";
  const before = new Date(Date.now() - 1000);
  const { ada, grant, holders } = await smallFleet(api);
  await grant(ada, "Drive", { expiresAt });
  const after = new Date(Date.now() + 1000);

  expect(await holders()).toMatchObject({ [ada]: "Drive" });
  expect((await api.grants.list({})).items).toMatchObject([{ expiresAt }]);
  const { rows } = await direct.query(
    `SELECT "expiresAt" = $1 AND "startedAt" BETWEEN $2 AND $3 AS "isTrue" FROM "Grant"
     UNION ALL SELECT bool_and(at BETWEEN $2 AND $3) FROM "AuditEntry"`,
    [expiresAt, before, after],
  );
  expect(rows).toEqual([{ isTrue: true }, { isTrue: true }]);
}

test("options in the URL move no time", async () => {
  const { url, direct } = await inBerlin();
  await expectTrueTimes(await opened(`${url}?options=${encodeURIComponent("-c timezone=Asia/Tokyo")}`), direct);
});

test("through PgBouncer times are true, and instances hear each other", async ({ skip }) => {
  skip(!PGBOUNCER && !process.env.CI, "PgBouncer is not installed.");
  const { url, direct } = await inBerlin();
  const pooler = await startPgBouncer(url);
  onTestFinished(pooler.stop);
  const [first, second] = [await opened(pooler.url), await opened(pooler.url)];
  const heard = vi.fn();
  second.app.bus.subscribe(CHANGE, heard);

  await expectTrueTimes(first, direct);
  await expect.poll(() => heard).toHaveBeenCalled();
});
