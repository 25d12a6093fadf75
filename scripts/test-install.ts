// Installs the last commit as a community would, from a tarball and from git, and uses what was installed.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { PASSWORD, whenReady } from "@/lib/server/testing/process";
import { findChromium } from "@/lib/testing/machine";

const ROOT = path.dirname(import.meta.dirname);
const COMMAND = "node_modules/motorpool/bin/motorpool.js";
const PAGES = ["/", "/vehicles", "/grants", "/models", "/sandbox", "/desk", "/hosts", "/rules", "/alerts"];
const PREFAB = { RootObject: { Name: "car", Components: [{ __type: "VehicleComponent", ExitOffset: "0,60,0" }] } };

const scratch = mkdtempSync(path.join(tmpdir(), "motorpool-install-"));
// As in a new terminal: neither npm's settings for this script nor the developer's database.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|MOTORPOOL_|DATABASE_URL)/.test(name)),
) as NodeJS.ProcessEnv;

function npm(cwd: string, ...args: string[]): void {
  execFileSync(process.execPath, [process.env.npm_execpath!, "--loglevel=error", ...args], {
    cwd,
    env,
    stdio: "inherit",
  });
}

function pack(): string {
  const clone = path.join(scratch, "clone");
  execFileSync("git", ["clone", "--quiet", ROOT, clone]);
  npm(clone, "pack", "--pack-destination", scratch);
  // Nothing installed may lean on the folder that it was built in.
  rmSync(clone, { recursive: true });
  return path.join(
    scratch,
    readdirSync(scratch).find((name) => name.endsWith(".tgz"))!,
  );
}

async function checkInstall(name: string, source: string): Promise<void> {
  const cwd = path.join(scratch, name);
  mkdirSync(cwd);
  writeFileSync(path.join(cwd, "package.json"), "{}");
  npm(cwd, "install", "--no-audit", "--no-fund", source);
  npm(cwd, "exec", "--no", "--", "motorpool", "--version");

  const server = await whenReady(
    spawn(process.execPath, [COMMAND, "serve", "--demo", "--port", "0"], { cwd, env }),
    {},
  );
  try {
    assert.doesNotMatch(server.output(), /Building/);
    checkCommands(cwd);
    await checkPages(server.url);
  } catch (error) {
    // A server that goes on writing would make the clean-up fail, and hide this error.
    await server.stop();
    throw error;
  }
  assert.equal(await server.stop(), 0);
  console.log(`Installed from the ${name}: it serves, and its commands work.`);
}

function checkCommands(cwd: string): void {
  const motorpool = (line: string, input?: string): string =>
    execFileSync(process.execPath, [COMMAND, ...line.split(" ")], { cwd, env, input, encoding: "utf8" });

  assert.match(motorpool("backup all.backup.gz"), /Backed up/);
  assert.match(motorpool("restore all.backup.gz"), /Restored/);
  assert.match(motorpool("user add admin@example.org --password-stdin", PASSWORD), /can sign in/);
  assert.match(motorpool("doctor"), /Database/);
  assert.match(motorpool("key add Main"), /^\S+\n$/);
  writeFileSync(path.join(cwd, "grants.csv"), motorpool("export grants"));
  assert.ok(JSON.parse(motorpool("import grants grants.csv --dry-run --json")).counts.skip > 0);

  writeFileSync(path.join(cwd, "car.prefab"), JSON.stringify(PREFAB));
  motorpool("prefab write car.prefab --driver 1,2,3");
  assert.deepEqual(JSON.parse(motorpool("prefab read car.prefab --json")).driverSeatOffset, [1, 2, 3]);
  writeFileSync(path.join(cwd, "wedge.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n");
  assert.equal(JSON.parse(motorpool("model inspect wedge.obj --json")).triangles, 1);
  assert.match(motorpool("sim fuzz --runs 5"), /No invariant broke/);

  mkdirSync(path.join(cwd, "game"));
  writeFileSync(path.join(cwd, "game", "game.sbproj"), "{}");
  motorpool("sbox install game");
  assert.ok(readdirSync(path.join(cwd, "game/Libraries/Motorpool/Code/Core")).includes("Link.cs"));
}

async function checkPages(url: string): Promise<void> {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--enable-unsafe-swiftshader"] });
  const page = await browser.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("response", (response) => response.status() >= 400 && faults.push(`${response.status()} ${response.url()}`));

  await page.request.post(`${url}/api/v1/session`, { data: { email: "admin@example.org", password: PASSWORD } });
  for (const address of PAGES) {
    await page.goto(url + address);
    await page.getByRole("navigation").first().waitFor();
    assert.equal(new URL(page.url()).pathname, address);
  }
  const models = (await (await page.request.get(`${url}/api/v1/models`)).json()) as {
    items: { id: string }[];
  };
  await page.goto(`${url}/models/${models.items[0]!.id}`);
  await page.locator("canvas").first().waitFor();
  await page.goto(`${url}/api-reference`);
  await page.getByText("List the webhooks that alerts go to").first().waitFor({ state: "attached" });
  await browser.close();
  assert.deepEqual(faults, []);
}

try {
  await checkInstall("tarball", pack());
  await checkInstall("repository", `git+${pathToFileURL(ROOT).href}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
