import { spawnSync } from "node:child_process";
import { buildSync } from "esbuild";

/** Runs a script in a process of its own, as it would ship: in one bundle. Loaded a file at a time, it compiles differently. */
export function runBundled(script: string, options: string[] = []): void {
  const { outputFiles } = buildSync({
    entryPoints: [script],
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
    packages: "external",
    write: false,
  });
  const { status } = spawnSync(process.execPath, ["--expose-gc", "--input-type=module", "-", ...options], {
    input: outputFiles[0]!.text,
    stdio: ["pipe", "inherit", "inherit"],
  });
  if (status !== 0) process.exitCode = 1;
}
