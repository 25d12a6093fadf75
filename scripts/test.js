import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { build, inRoot, install, node } from "./steps.js";

const PLAYWRIGHT = "node_modules/@playwright/test/cli.js";
const UNIT_REPORT = "test-results/unit.json";
const BROWSER_REPORT = "test-results/browser.json";

await install();
await build();
await ensureChromium();
rmSync(inRoot("test-results"), { recursive: true, force: true });
if (!existsSync(inRoot("../shared"))) console.log("There is no ../shared folder, so tests on its samples are skipped.");

// Neither line of checks keeps two cores busy by itself, so they run side by side.
const failedChecks = [];
await Promise.all([
  check("Browser tests", PLAYWRIGHT, "test"),
  (async () => {
    await check("Lint", "node_modules/eslint/bin/eslint.js", "--max-warnings=0", ".");
    await check("Layers", "node_modules/dependency-cruiser/bin/dependency-cruise.mjs", "app", "components", "lib");
    await check("Dead code", "node_modules/knip/bin/knip.js");
    await check("Types", "node_modules/typescript/bin/tsc");
    await buildSboxLibrary();
    const reports = ["--reporter=default", "--reporter=json", `--outputFile=${UNIT_REPORT}`];
    await check("Unit and database tests", "node_modules/vitest/vitest.mjs", "run", ...reports);
  })(),
]);

const { passed, failed, skipped } = countTests();
if (failedChecks.length > 0) console.log(`\nFailed: ${failedChecks.join(", ")}.`);
console.log(`\n${passed} passed, ${failed || failedChecks.length} failed, ${skipped} skipped`);
process.exitCode = failedChecks.length > 0 ? 1 : 0;

async function check(name, script, ...args) {
  const started = Date.now();
  console.log(`# ${name}…`);
  const child = spawn(process.execPath, [inRoot(script), ...args], { cwd: inRoot(), stdio: "inherit" });
  const [status] = await once(child, "close");
  if (status !== 0) failedChecks.push(name);
  console.log(`# ${name} ${status === 0 ? "passed" : "FAILED"} in ${Math.round((Date.now() - started) / 1000)} s`);
}

async function ensureChromium() {
  const { tsImport } = await import("tsx/esm/api");
  const { findChromium } = await tsImport("../lib/testing/machine.ts", import.meta.url);
  if (!findChromium()) node(PLAYWRIGHT, ["install", "--only-shell", "chromium"]);
}

/** Once, or each worker of the tests would compile it. */
async function buildSboxLibrary() {
  const { tsImport } = await import("tsx/esm/api");
  const { buildDriver, dotnetIsMissing } = await tsImport("../lib/server/testing/sbox/dotnet.ts", import.meta.url);
  if (dotnetIsMissing) return console.log("No .NET SDK is installed, so the s&box library's tests are skipped.");
  await buildDriver().catch((error) => {
    console.error(error.message);
    failedChecks.push("The s&box library");
  });
}

function countTests() {
  const read = (file) => (existsSync(inRoot(file)) ? JSON.parse(readFileSync(inRoot(file), "utf8")) : {});
  const { numPassedTests = 0, numFailedTests = 0, numPendingTests = 0 } = read(UNIT_REPORT);
  const { expected = 0, unexpected = 0, skipped = 0 } = read(BROWSER_REPORT).stats ?? {};
  return { passed: numPassedTests + expected, failed: numFailedTests + unexpected, skipped: numPendingTests + skipped };
}
