import { execFile } from "node:child_process";
import { cp, mkdir, readdir, symlink, writeFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { expect, inject, test } from "vitest";
import { PACKAGE_ROOT } from "@/lib/server/core/package";
import { openTestApp } from "@/lib/server/testing/app";
import { motorpool } from "@/lib/server/testing/process";

/** This package with one more migration. */
async function laterVersion(sql) {
  const root = path.join(inject("scratch"), "later");
  for (const name of ["bin", "dist", "package.json", "prisma/migrations"])
    await cp(path.join(PACKAGE_ROOT, name), path.join(root, name), { recursive: true });
  await symlink(path.join(PACKAGE_ROOT, "node_modules"), path.join(root, "node_modules"), "junction");
  await mkdir(path.join(root, "prisma/migrations/29990101000000_titles"));
  await writeFile(path.join(root, "prisma/migrations/29990101000000_titles/migration.sql"), sql);
  return (args, environment) =>
    promisify(execFile)(process.execPath, [path.join(root, "bin/motorpool.js"), ...args], { env: environment });
}

test("an upgrade backs up first, cannot be opened by this version, and migrates a restored backup", async () => {
  const { api, app, environment } = await openTestApp();
  await api.characters.create({ id: "ada", name: "Ada" });
  await app.close();
  const later = await laterVersion(`UPDATE "Character" SET name = 'Dr ' || name;`);

  expect((await later(["export", "characters"], environment)).stdout).toContain("ada,Dr Ada");
  const folder = path.join(environment.MOTORPOOL_DATA, "backups");
  const backups = await readdir(folder);
  expect(backups).toEqual([expect.stringMatching(/before-migration/)]);

  expect(await motorpool(["export", "characters"], environment)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/from a newer Motorpool.*29990101000000_titles/),
  });

  await later(["restore", path.join(folder, backups[0])], environment);
  expect((await later(["export", "characters"], environment)).stdout).toContain("ada,Dr Ada");
});
