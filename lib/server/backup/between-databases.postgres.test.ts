import path from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { openTestApp } from "@/lib/server/testing/app";
import { contentsOf } from "@/lib/server/testing/contents";

async function opened(environment) {
  const instance = await openTestApp(environment);
  onTestFinished(() => instance.app.close());
  return instance;
}

async function move(from, to) {
  await to.api.backups.restore(new File([await (await from.fetch("/backup")).blob()], "backup.gz"));
}

test("the demo fleet moves from a server to the embedded database and back, shapes included", async () => {
  const first = await opened();
  await first.api.demo.add();
  await first.staff("support");
  const contents = await contentsOf(first.app.db);
  expect(contents.Shape).toMatch(/^[1-9]/);

  const embedded = await opened({ MOTORPOOL_DATA: path.join(inject("scratch"), "embedded") });
  await move(first, embedded);
  expect([embedded.app.databaseKind, await contentsOf(embedded.app.db)]).toEqual(["embedded", contents]);

  const second = await opened();
  await move(embedded, second);
  expect([second.app.databaseKind, await contentsOf(second.app.db)]).toEqual(["postgresql", contents]);
});
