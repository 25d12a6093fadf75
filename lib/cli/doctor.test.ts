import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { newDatabase } from "@/lib/server/testing/app";
import { motorpool } from "@/lib/server/testing/process";

test("doctor exits with 0 for warnings, and with 1 for a fault", async () => {
  const environment = await newDatabase();
  expect(await motorpool(["doctor"], environment)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^WARN +Server +It is not running\.\n +→ Start/m),
  });
  rmSync(environment.MOTORPOOL_DATA, { recursive: true });
  const { status, stdout } = await motorpool(["doctor", "--json"], environment);
  expect([status, JSON.parse(stdout)[1]]).toMatchObject([1, { subject: "Database", verdict: "fail" }]);
});
