// What `npm start`, `npm test` and `npm run build` share. Only Node's own modules are imported up front, because
// nothing may be installed yet.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";

const ROOT = path.dirname(import.meta.dirname);
export const inRoot = (...names) => path.join(ROOT, ...names);

/** Runs a script with this Node, and ends with it if it fails. */
export function node(script, args = [], environment = {}) {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1", CHECKPOINT_DISABLE: "1", ...environment };
  const { status } = spawnSync(process.execPath, [path.resolve(ROOT, script), ...args], {
    cwd: ROOT,
    env,
    stdio: "inherit",
  });
  if (status !== 0) process.exit(1);
}

function fingerprint(inputs) {
  const hash = createHash("sha256");
  for (const input of inputs.filter((name) => existsSync(inRoot(name)))) {
    const names = statSync(inRoot(input)).isDirectory() ? readdirSync(inRoot(input), { recursive: true }).sort() : [""];
    for (const file of names.map((name) => path.join(input, name))) {
      if (!/generated|\.test\.ts$/.test(file) && statSync(inRoot(file)).isFile())
        hash.update(file).update(readFileSync(inRoot(file)));
    }
  }
  return hash.digest("hex");
}

/** Does a step unless its inputs are as they were when it last wrote its stamp. */
async function unlessFresh(stamp, inputs, message, step) {
  const current = fingerprint(inputs);
  if (existsSync(inRoot(stamp)) && readFileSync(inRoot(stamp), "utf8") === current) return;
  console.log(message);
  rmSync(inRoot(stamp), { force: true });
  await step();
  writeFileSync(inRoot(stamp), current);
}

const INSTALLED = ["node_modules/.motorpool-stamp", ["package-lock.json"]];

export function install() {
  return unlessFresh(...INSTALLED, "Installing dependencies…", () => {
    if (!process.env.npm_execpath) throw new Error("Run this through npm, as `npm start` or `npm test`.");
    // No dependency needs its install script, and ours would build before its time.
    const options = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
    node(process.env.npm_execpath, ["ci", ...options]);
  });
}

/** For when npm has just installed everything itself. */
export function markInstalled() {
  const [stamp, inputs] = INSTALLED;
  writeFileSync(inRoot(stamp), fingerprint(inputs));
}

export async function buildServer() {
  cpSync(inRoot("node_modules/rapidoc/dist/rapidoc-min.js"), inRoot("public/generated/rapidoc.js"));
  await unlessFresh(
    "lib/server/core/database/generated/.stamp",
    ["prisma/schema.prisma", "prisma/models", "package-lock.json"],
    "Generating the database client…",
    () =>
      // Generating never runs the schema engine, but would download one unless pointed at some program.
      node("node_modules/prisma/build/index.js", ["generate", "--no-hints"], {
        PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
      }),
  );
  await unlessFresh("dist/.stamp", ["lib", "scripts", "package-lock.json"], "Building the server…", async () => {
    mkdirSync(inRoot("lib/api/generated"), { recursive: true });
    node("node_modules/tsx/dist/cli.mjs", ["scripts/write-routes.ts"]);
    await bundle();
  });
}

async function bundle() {
  const { build } = await import("esbuild");
  const { dependencies } = JSON.parse(readFileSync(inRoot("package.json"), "utf8"));
  const workers = readdirSync(inRoot("lib/server"), { recursive: true }).filter((name) => name.endsWith(".worker.ts"));
  rmSync(inRoot("dist"), { recursive: true, force: true });
  await build({
    absWorkingDir: ROOT,
    entryPoints: ["lib/cli/main.ts", ...workers.map((name) => path.join("lib/server", name))],
    entryNames: "[name]",
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    target: "node20",
    inject: ["lib/server/http/text-encoder-stream.ts"],
    external: Object.keys(dependencies),
    // Bundled CommonJS packages still call require for Node's own modules.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
    logLevel: "warning",
  });
}

const PAGE_INPUTS = [
  ...["app", "components", "public", "proxy.ts", "next.config.js", "package-lock.json"],
  ...readdirSync(inRoot("lib"))
    .filter((name) => !["server", "cli", "testing"].includes(name))
    .map((name) => `lib/${name}`),
];

export async function build() {
  await buildServer();
  await unlessFresh(".next/.stamp", PAGE_INPUTS, "Building the pages, which takes a minute or two…", async () => {
    node("node_modules/next/dist/bin/next", ["build"], { NODE_ENV: "production" });
    await compressScripts();
  });
}

/** The server sends these to browsers that take Brotli. */
async function compressScripts() {
  const names = readdirSync(inRoot(".next/static"), { recursive: true }).filter((name) =>
    /\.(js|css|wasm)$/.test(name),
  );
  async function compress(name) {
    const bytes = readFileSync(inRoot(".next/static", name));
    // The best quality is slow, and the largest files are the 3D code, which no first load waits for.
    const params = { [constants.BROTLI_PARAM_QUALITY]: bytes.length < 260_000 ? 11 : 6 };
    writeFileSync(inRoot(".next/static", `${name}.br`), await promisify(brotliCompress)(bytes, { params }));
  }
  await Promise.all(names.map(compress));
}
