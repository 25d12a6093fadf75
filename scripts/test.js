import { existsSync, readFileSync, rmSync } from "node:fs";
import { build, inRoot, install, node, succeeds } from "./steps.js";

const PLAYWRIGHT = "node_modules/@playwright/test/cli.js";
const UNIT_REPORT = "test-results/unit.json";
const BROWSER_REPORT = "test-results/browser.json";

await install();
await build();
await ensureChromium();
rmSync(inRoot("test-results"), { recursive: true, force: true });
if (!existsSync(inRoot("../shared"))) console.log("There is no ../shared folder, so tests on its samples are skipped.");

const CHECKS = {
  Lint: ["node_modules/eslint/bin/eslint.js", ["--max-warnings=0", "."]],
  Types: ["node_modules/typescript/bin/tsc", []],
  "Unit and database tests": [
    "node_modules/vitest/vitest.mjs",
    ["run", "--reporter=default", "--reporter=json", `--outputFile=${UNIT_REPORT}`],
  ],
  "Browser tests": [PLAYWRIGHT, ["test"]],
};
const failedChecks = Object.keys(CHECKS).filter((name) => {
  console.log(`\n# ${name}`);
  return !succeeds(...CHECKS[name]);
});

const { passed, failed, skipped } = countTests();
if (failedChecks.length > 0) console.log(`\nFailed: ${failedChecks.join(", ")}.`);
console.log(`\n${passed} passed, ${failed || failedChecks.length} failed, ${skipped} skipped`);
process.exitCode = failedChecks.length > 0 ? 1 : 0;

async function ensureChromium() {
  const { tsImport } = await import("tsx/esm/api");
  const { findChromium } = await tsImport("../lib/testing/machine.ts", import.meta.url);
  if (!findChromium()) node(PLAYWRIGHT, ["install", "--only-shell", "chromium"]);
}

function countTests() {
  const read = (file) => (existsSync(inRoot(file)) ? JSON.parse(readFileSync(inRoot(file), "utf8")) : {});
  const { numPassedTests = 0, numFailedTests = 0, numPendingTests = 0 } = read(UNIT_REPORT);
  const { expected = 0, unexpected = 0, skipped = 0 } = read(BROWSER_REPORT).stats ?? {};
  return { passed: numPassedTests + expected, failed: numFailedTests + unexpected, skipped: numPendingTests + skipped };
}
