import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { build, inRoot, install, node } from "./steps.js";

const PLAYWRIGHT = "node_modules/@playwright/test/cli.js";
const BROWSER_REPORT = "test-results/browser.json";
const reportOf = (project) => `test-results/${project}.json`;

await install();
await build();

// These need the packages that were just installed.
const { tsImport } = await import("tsx/esm/api");
const { findChromium, postgresIsMissing } = await tsImport("../lib/testing/machine.ts", import.meta.url);
const { buildDriver, dotnetIsMissing } = await tsImport("../lib/server/testing/sbox/dotnet.ts", import.meta.url);

if (!findChromium()) node(PLAYWRIGHT, ["install", "--only-shell", "chromium"]);
rmSync(inRoot("test-results"), { recursive: true, force: true });
if (!existsSync(inRoot("../shared"))) console.log("There is no ../shared folder, so tests on its samples are skipped.");

const projects = postgresIsMissing ? ["embedded", "unit"] : ["embedded", "postgres", "unit"];
const failedChecks = [];
const waiting = [
  () => check("Browser tests", PLAYWRIGHT, "test"),
  () => check("Lint", "node_modules/eslint/bin/eslint.js", "--max-warnings=0", "."),
  () => check("Layers", "node_modules/dependency-cruiser/bin/dependency-cruise.mjs", "app", "components", "lib"),
  () => check("Dead code", "node_modules/knip/bin/knip.js"),
  () => check("Types", "node_modules/typescript/bin/tsc"),
  buildSboxLibrary,
  ...projects.map((project) => () => runVitest(project)),
];
// No check keeps two cores busy by itself, so two run at a time.
await Promise.all([runWaiting(), runWaiting()]);

const { passed, failed, skipped } = countTests();
if (failedChecks.length > 0) console.log(`\nFailed: ${failedChecks.join(", ")}.`);
console.log(`\n${passed} passed, ${failed || failedChecks.length} failed, ${skipped} skipped`);
process.exitCode = failedChecks.length > 0 ? 1 : 0;

async function runWaiting() {
  while (waiting.length > 0) await waiting.shift()();
}

async function check(name, script, ...args) {
  const started = Date.now();
  console.log(`# ${name}…`);
  const child = spawn(process.execPath, [inRoot(script), ...args], { cwd: inRoot(), stdio: "inherit" });
  const [status] = await once(child, "close");
  if (status !== 0) failedChecks.push(name);
  console.log(`# ${name} ${status === 0 ? "passed" : "FAILED"} in ${Math.round((Date.now() - started) / 1000)} s`);
}

function runVitest(project) {
  const reports = ["--reporter=default", "--reporter=json", `--outputFile=${reportOf(project)}`];
  return check(`Tests: ${project}`, "node_modules/vitest/vitest.mjs", "run", `--project=${project}`, ...reports);
}

/** Once, or each worker of the tests would compile it. */
async function buildSboxLibrary() {
  if (dotnetIsMissing) return console.log("No .NET SDK is installed, so the s&box library's tests are skipped.");
  await buildDriver().catch((error) => {
    console.error(error.message);
    failedChecks.push("The s&box library");
  });
}

function countTests() {
  const read = (file) => (existsSync(inRoot(file)) ? JSON.parse(readFileSync(inRoot(file), "utf8")) : {});
  const reports = projects.map(reportOf).map(read);
  const total = (field) => reports.reduce((sum, report) => sum + (report[field] ?? 0), 0);
  const { expected = 0, unexpected = 0, skipped = 0 } = read(BROWSER_REPORT).stats ?? {};
  return {
    passed: total("numPassedTests") + expected,
    failed: total("numFailedTests") + unexpected,
    skipped: total("numPendingTests") + skipped,
  };
}
