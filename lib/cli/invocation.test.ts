import { exec, execFileSync, spawn } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { hostname, userInfo } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { expect, inject, onTestFinished, test } from "vitest";
import { commandLine } from "@/lib/api/commands";
import { connect } from "@/lib/api/connect";
import { invocationOf } from "@/lib/server/core/invocation";
import { PACKAGE_ROOT } from "@/lib/server/core/package";
import { newDatabase } from "@/lib/server/testing/app";
import { addStaff, whenReady } from "@/lib/server/testing/process";

const SCRIPT = path.join(PACKAGE_ROOT, "bin/motorpool.js");
const newFolder = (name) => mkdtempSync(path.join(inject("scratch"), name));

/** In a new terminal: another folder, and none of the server's environment. */
const typed = (line, cwd) => promisify(exec)(line, { cwd, env: { PATH: path.dirname(process.execPath) } });

test("what a page shows runs as shown, for a package that npx started from an awkward folder", async () => {
  const home = newFolder("Zoë’s $HOME 'fleet' ");
  const installed = path.join(home, "node_modules/motorpool");
  for (const name of ["bin", "dist", "package.json"])
    cpSync(path.join(PACKAGE_ROOT, name), path.join(installed, name), { recursive: true });
  for (const name of [".next", "next.config.js", "node_modules", "prisma", "sbox"])
    symlinkSync(path.join(PACKAGE_ROOT, name), path.join(installed, name));
  const npxPath = path.join(home, "node_modules/.bin");
  mkdirSync(npxPath);
  symlinkSync(path.join(installed, "bin/motorpool.js"), path.join(npxPath, "motorpool"));
  cpSync((await newDatabase()).MOTORPOOL_DATA, path.join(home, "motorpool-data"), { recursive: true });

  const env = { PATH: [npxPath, path.dirname(process.execPath)].join(path.delimiter) };
  const server = await whenReady(spawn("motorpool", ["serve", "--port", "0"], { cwd: home, env }), {
    MOTORPOOL_DATA: path.join(home, "motorpool-data"),
  });
  onTestFinished(() => server.stop());
  const api = connect({ origin: server.url, headers: { cookie: await addStaff(server) } });
  const invocation = await api.operation.invocation();
  const game = newFolder("game");
  writeFileSync(path.join(game, "game.sbproj"), "{}");

  expect((await typed(commandLine(invocation, "sbox install ."), game)).stdout).toContain("Libraries");
  const { stdout } = await typed(commandLine(invocation, "user add zoe@example.org"), game);
  expect(stdout).toContain(`  ${server.url}/invite`);
  expect(stdout).not.toContain("Start Motorpool first");
});

const started = (differences) => ({ ...process, env: {}, execArgv: [], platform: "linux", ...differences });
const fleet = { dataFolder: "/srv/fleet" };
const onPostgres = { ...fleet, databaseUrl: "postgresql://fleet:hunter2@127.0.0.1/fleet" };

test("the bare name is shown only where it leads to this Motorpool", async () => {
  const [own, other] = [newFolder("own"), newFolder("other")];
  symlinkSync(SCRIPT, path.join(own, "motorpool"));
  writeFileSync(path.join(other, "motorpool"), "");
  const toolWith = (...folders) => invocationOf(fleet, started({ env: { PATH: folders.join(path.delimiter) } })).tool;
  expect(toolWith(own, other)).toBe("motorpool");
  expect((await typed(`${toolWith(other, own)} --version`)).stdout).toMatch(/^\d+\./);
});

test("a service's commands run as its user, with its settings, and show no password", () => {
  const service = started({ env: { SYSTEMD_EXEC_PID: String(process.pid) }, execArgv: ["--env-file", "/etc/m.env"] });
  const invocation = invocationOf(onPostgres, service);
  expect(commandLine(invocation, "doctor")).toBe(
    `sudo -u ${userInfo().username} ${process.execPath} --env-file=/etc/m.env ${SCRIPT} doctor`,
  );
  expect([invocation.needsDatabaseUrl, invocationOf(onPostgres, started()).needsDatabaseUrl]).toEqual([false, true]);
});

test("a container's commands go through Docker", () => {
  const invocation = invocationOf(onPostgres, started({ env: { MOTORPOOL_IMAGE: "motorpool" } }));
  expect(commandLine(invocation, "doctor")).toBe(`docker exec -i ${hostname()} motorpool doctor`);
  expect(commandLine(invocation, "sbox install .")).toMatch(/^docker run .*"\$PWD:\/work".* motorpool sbox install .$/);
});

test("Windows gets quotes that cmd and PowerShell both read", () => {
  const invocation = invocationOf({ dataFolder: "C:\\My fleet" }, started({ platform: "win32" }));
  expect(commandLine(invocation, "doctor")).toMatch(/^node \S+ doctor --data "C:\\My fleet"$/);
});

test("no page spells a command out", () => {
  const commands = "serve|doctor|user|key|backup|restore|import|export|host|project|prefab|model|layout|sim|sbox";
  const search = ["grep", "-nE", `motorpool (${commands})\\b`, "--", "app", "components"];
  expect(() => execFileSync("git", search)).toThrow(expect.objectContaining({ status: 1 }));
});
