// The browser tests of what the viewport holds and draws, with 50 models opened in turn where `npm test` has a few.
import { spawnSync } from "node:child_process";
import path from "node:path";

const env = { ...process.env, MOTORPOOL_PARADE: "50" };
const succeeds = (...args: string[]): boolean =>
  spawnSync(process.execPath, args, { cwd: path.dirname(import.meta.dirname), env, stdio: "inherit" }).status === 0;

const tests = ["test", "e2e/designer-viewport", "--grep", "models in turn|draws nothing", "--reporter", "list"];
if (!succeeds("scripts/build.js") || !succeeds("node_modules/@playwright/test/cli.js", ...tests)) process.exitCode = 1;
