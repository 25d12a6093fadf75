// The simulation is timed as it ships, in one bundle. Loaded a file at a time, it compiles differently.
import { spawnSync } from "node:child_process";
import path from "node:path";
import { buildSync } from "esbuild";

for (const part of ["coordinator.ts", "town.ts"]) {
  const { outputFiles } = buildSync({
    entryPoints: [path.join(import.meta.dirname, "sim", part)],
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
    packages: "external",
    write: false,
  });
  // A process each, so that the town does not inherit the heap and the compiled code of the charts.
  const { status } = spawnSync(process.execPath, ["--expose-gc", "--input-type=module"], {
    input: outputFiles[0]!.text,
    stdio: ["pipe", "inherit", "inherit"],
  });
  if (status !== 0) process.exitCode = 1;
}
