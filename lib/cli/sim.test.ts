import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { EXAMPLES } from "@/lib/sandbox/examples";
import { motorpool } from "@/lib/server/testing/process";

const folder = mkdtempSync(path.join(tmpdir(), "motorpool-sim-"));
afterAll(() => rmSync(folder, { recursive: true }));

/** With an address that is no database's, so that a command which opened one would fail. */
const sim = (...args: string[]) => motorpool(["sim", ...args], { DATABASE_URL: "none" });

function run(changes: object, ...options: string[]) {
  const file = path.join(folder, "scenario.json");
  writeFileSync(file, JSON.stringify({ ...EXAMPLES["exit-blocked"], ...changes }));
  return sim("run", file, ...options);
}

test("run prints a trace to read, with the condition that failed", async () => {
  const { status, stdout } = await run({});
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /2\.00 s +ada +exit request: stays VehicleControlled \(blocked\)\n +Failed: the destination is valid/,
  );
});

test("the manual's scenario gives the result that it expects", async () => {
  const file = path.join(folder, "wall.json");
  writeFileSync(file, /```json\n(.*?)```/s.exec(readFileSync("docs/sandbox.md", "utf8"))![1]);
  expect(await sim("run", file)).toMatchObject({ status: 0, stdout: expect.stringContaining("is as expected") });
});

test("run exits 1 when the result is not as expected, and still prints it as JSON", async () => {
  const { status, stdout, stderr } = await run({ rules: "as-shipped" }, "--json");
  expect(status).toBe(1);
  expect(JSON.parse(stdout).violations).toContain("exit-is-valid");
  expect(stderr).toContain("characters.ada.refused is []");
});

test("run exits 2 for a file that cannot be used", async () => {
  const { status, stdout, stderr } = await run({ steps: [{ at: 0, do: "exit", who: "adda" }] }, "--json");
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain('steps[0].who names the character "adda"');
});

test("fuzz exits 0 under hardened rules, and 1 as shipped with a file that breaks the same invariant", async () => {
  const out = path.join(folder, "found.json");
  expect(await sim("fuzz", "--runs", "20", "--out", out)).toMatchObject({ status: 0 });
  expect(await sim("fuzz", "--rules", "as-shipped", "--out", out)).toMatchObject({ status: 1 });
  const { violations } = JSON.parse(readFileSync(out, "utf8")).expect;
  expect(violations).not.toEqual([]);
  expect(JSON.parse((await sim("run", out, "--json")).stdout).violations).toEqual(violations);
});
