import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import path from "node:path";
import * as z from "zod";
import { writeOutput } from "@/lib/cli/files";
import { PACKAGE_ROOT } from "@/lib/server/core/package";

const SHIPPED = path.join(PACKAGE_ROOT, "sbox", "Motorpool");

/** The hash of each file as it was installed, which tells ours from the developer's. */
const MANIFEST = "installed.json";
const manifestSchema = z.record(z.string(), z.string());

/** The editor saves this one itself, so it is only ever written where it is missing. */
const PROJECT_FILE = "motorpool.sbproj";

type Files = Map<string, Buffer>;

/** Writes nothing unless it can do so without losing another's work. */
export async function installLibrary(game: string, source = SHIPPED): Promise<{ folder: string; changed: boolean }> {
  await checkProject(game);
  const folder = path.join(game, "Libraries", "Motorpool");
  const [shipped, present] = await Promise.all([readFiles(source), readFiles(folder)]);
  const hashes = Object.fromEntries([...shipped].map(([name, bytes]) => [name, hash(bytes)]));
  const installed = readManifest(folder, present);

  const isCurrent = (name: string): boolean => present.has(name) && hash(present.get(name)!) === hashes[name];
  const foreign = [...present.keys()].filter((name) => {
    if (!installed) return !isCurrent(name);
    const isManaged = name !== PROJECT_FILE && (shipped.has(name) || installed.has(name));
    return isManaged && !isCurrent(name) && hash(present.get(name)!) !== installed.get(name);
  });
  if (foreign.length > 0) {
    const files = foreign.map((name) => `\n  ${path.join(folder, name)}`).join("");
    throw new Error(`Nothing was written. These files were edited or are not Motorpool's. Move them away:${files}`);
  }

  const writes = [...shipped].filter(([name]) => (name === PROJECT_FILE ? !present.has(name) : !isCurrent(name)));
  const outdated = [...present.keys()].filter((name) => installed?.has(name) && !shipped.has(name));
  // The manifest goes last, so that an interrupted run can be repeated.
  const manifest = Buffer.from(`${JSON.stringify(hashes, null, 2)}\n`);
  if (!installed || hash(present.get(MANIFEST)!) !== hash(manifest)) writes.push([MANIFEST, manifest]);

  for (const name of outdated) await rm(path.join(folder, name));
  for (const [name, bytes] of writes) {
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeOutput(path.join(folder, name), bytes);
  }
  return { folder, changed: writes.length + outdated.length > 0 };
}

async function checkProject(game: string): Promise<void> {
  const names = await readdir(game).catch(() => null);
  if (!names) throw new Error(`There is no folder ${game}.`);
  if (!names.some((name) => name.toLowerCase().endsWith(".sbproj")))
    throw new Error(`${game} has no .sbproj. Give the folder of the game's project.`);
}

async function readFiles(folder: string): Promise<Files> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true }).catch(
    (error: NodeJS.ErrnoException) => (error.code === "ENOENT" ? [] : Promise.reject(error)),
  );
  const files: Files = new Map();
  const paths = entries.filter((entry) => !entry.isDirectory()).map((entry) => path.join(entry.parentPath, entry.name));
  for (const file of paths.sort())
    files.set(path.relative(folder, file).replaceAll(path.sep, "/"), await readFile(file));
  return files;
}

function readManifest(folder: string, present: Files): Map<string, string> | null {
  if (!present.has(MANIFEST)) return null;
  try {
    return new Map(Object.entries(manifestSchema.parse(JSON.parse(textOf(present.get(MANIFEST)!)))));
  } catch (cause) {
    throw new Error(`${path.join(folder, MANIFEST)} is damaged. Move its folder away, and install again.`, { cause });
  }
}

/** Git and editors change line ends and add byte order marks, and neither is an edit. */
const textOf = (bytes: Buffer): string => new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
const hash = (bytes: Buffer): string => createHash("sha256").update(textOf(bytes)).digest("hex");
