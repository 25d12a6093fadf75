// Builds the s&box library into the small game of sbox/Tests, once for each state of their source.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, rename, rm } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { PACKAGE_ROOT } from "@/lib/server/core/package";
import { findProgram } from "@/lib/testing/machine";

const SOURCE = path.join(PACKAGE_ROOT, "sbox");
const BUILDS = path.join(PACKAGE_ROOT, "node_modules", ".cache", "sbox");

/** The second folder is where .ci/run installs it. */
export const DOTNET = findProgram(["dotnet"], [process.env.DOTNET_ROOT ?? [], "/opt/dotnet/lib/dotnet"].flat());

/** Under CI the SDK is required, so that its tests cannot go quiet. */
export const dotnetIsMissing = !DOTNET && !process.env.CI;

const env = {
  ...process.env,
  DOTNET_NOLOGO: "1",
  DOTNET_CLI_TELEMETRY_OPTOUT: "1",
  DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: "1",
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
};

export async function dotnet(...args: string[]): Promise<void> {
  if (!DOTNET) throw new Error("No .NET SDK is installed.");
  await promisify(execFile)(DOTNET, args, { env, cwd: SOURCE }).catch((cause: { stdout: string; stderr: string }) => {
    throw new Error(`dotnet ${args[0]} failed:\n${cause.stdout}${cause.stderr}`, { cause });
  });
}

let built: Promise<string> | undefined;

/** Resolves to the program's path. A warning fails the build. */
export const buildDriver = (): Promise<string> => (built ??= build());

async function build(): Promise<string> {
  const folder = path.join(BUILDS, await hashOfSource());
  if (!existsSync(folder)) {
    await mkdir(BUILDS, { recursive: true });
    const scratch = await mkdtemp(path.join(BUILDS, "building-"));
    try {
      const options = ["-c", "Release", "-m:1", "-v", "quiet", "--disable-build-servers"];
      await dotnet("build", "Tests/Driver", ...options, "--artifacts-path", scratch);
      await rename(path.join(scratch, "bin", "Driver", "release"), folder).catch((error: unknown) => {
        // Another worker may have finished first.
        if (!existsSync(folder)) throw error;
      });
    } finally {
      await rm(scratch, { recursive: true });
    }
  }
  return path.join(folder, "Driver.dll");
}

async function hashOfSource(): Promise<string> {
  const names = (await readdir(SOURCE, { recursive: true })).filter((name) => /\.(cs|csproj|props)$/.test(name));
  const hash = createHash("sha256");
  for (const name of names.sort()) hash.update(name).update(await readFile(path.join(SOURCE, name)));
  return hash.digest("hex").slice(0, 16);
}
