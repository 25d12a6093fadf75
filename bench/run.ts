// `npm run bench -- NAME [options]` runs one benchmark, and `npm run bench` all. Each has a process to itself.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import path from "node:path";

const NAMES = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(".ts") && file !== "run.ts")
  .map((file) => path.basename(file, ".ts"));

const [asked, ...options] = process.argv.slice(2);
if (asked && !NAMES.includes(asked)) {
  console.error(`There is no benchmark called ${asked}. Choose from ${NAMES.join(", ")}.`);
  process.exit(2);
}

console.log(
  `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.versions.node}`,
);
const missed = (asked ? [asked] : NAMES).filter((name) => {
  console.log(`\n# ${name}`);
  const script = path.join(import.meta.dirname, `${name}.ts`);
  return (
    spawnSync(process.execPath, ["--expose-gc", "--import", "tsx", script, ...options], { stdio: "inherit" }).status !==
    0
  );
});
console.log(missed.length > 0 ? `\nTargets were missed in: ${missed.join(", ")}.` : "\nEvery target was met.");
process.exit(missed.length > 0 ? 1 : 0);
