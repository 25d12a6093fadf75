import fs from "node:fs";
import path from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { newDatabase } from "@/lib/server/testing/app";
import { logMegabytes } from "@/lib/server/testing/disk";
import { EmbeddedSession } from "./embedded-session";

// These reach into PGlite, and fail when an upgrade of it moves what they reach for.

const { MOTORPOOL_DATA } = await newDatabase();
const folder = path.join(MOTORPOOL_DATA, "database");
const session = await EmbeddedSession.open(folder, { onFatal: expect.unreachable, onDiskChange: expect.unreachable });
afterAll(() => session.close());
const run = (sql) => session.execute({ sql, args: [], argTypes: [] });

test("a commit syncs the log, once", async () => {
  await run("CREATE TABLE notes (id int)");
  await session.begin();
  await run("INSERT INTO notes VALUES (1)");
  const fsync = vi.spyOn(fs, "fsyncSync");
  await session.finish("COMMIT");

  const log = path.join(folder, "pg_wal");
  const segments = fs.readdirSync(log).map((name) => fs.statSync(path.join(log, name)).ino);
  expect(fsync).toHaveBeenCalledOnce();
  expect(segments).toContain(fs.fstatSync(fsync.mock.calls[0][0]).ino);
});

test("a commit that fails says so", async () => {
  await run("CREATE TABLE plates (plate text UNIQUE DEFERRABLE INITIALLY DEFERRED)");
  await session.begin();
  await run("INSERT INTO plates VALUES ('A'), ('A')");
  await expect(session.finish("COMMIT")).rejects.toThrow(/UniqueConstraint/);

  await session.begin();
  await run("SELECT 1 / 0").catch(() => {});
  await expect(session.finish("COMMIT")).rejects.toThrow(/aborted/);
  await run("INSERT INTO plates VALUES ('A')");
});

test("the log stays small while one transaction writes 300 MB to it", async () => {
  await session.begin();
  for (let step = 0; step < 30; step++) {
    await run("SELECT pg_logical_emit_message(true, '', repeat('x', 10000000))");
    expect(logMegabytes(MOTORPOOL_DATA)).toBeLessThan(128);
  }
  await session.finish("COMMIT");
});
