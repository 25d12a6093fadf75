import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseEnv } from "node:util";
import { expect, inject, onTestFinished, test } from "vitest";
import { readSettings, unknownSettings } from "@/lib/server/core/settings";
import { findProgram } from "@/lib/testing/machine";

const read = (name) => readFileSync(path.join("deploy", name), "utf8");
const newFolder = () => mkdtempSync(path.join(inject("scratch"), "deploy-"));

function program(skip, name, folders = []) {
  const found = findProgram([name], folders);
  skip(!found && !process.env.CI, `${name} is not installed.`);
  return (args, options) => spawnSync(found, args, { encoding: "utf8", ...options });
}

test("systemd accepts the unit, and rates it as hardened", ({ skip }) => {
  const analyze = program(skip, "systemd-analyze");
  const unit = path.resolve("deploy/motorpool.service");
  // It only warns of a misspelt setting.
  const { status, stderr } = analyze(["verify", unit]);
  expect([status, stderr.split("\n").filter((line) => line.includes("motorpool"))]).toEqual([0, []]);
  expect(analyze(["security", "--offline=true", "--threshold=20", unit]).status).toBe(0);
});

test("the unit's settings are all real, and name the folders that it may write", () => {
  const environment = parseEnv(read("motorpool.env").replace(/^#(?=\w+=)/gm, ""));
  const { dataFolder, backupCopies } = readSettings(environment);
  const setting = (name) => new RegExp(`^${name}=-?(.*)`, "m").exec(read("motorpool.service"))[1];
  expect(unknownSettings(environment)).toEqual([]);
  expect(dataFolder).toBe(`/var/lib/${setting("StateDirectory")}`);
  expect(path.dirname(backupCopies)).toBe(setting("ReadWritePaths"));
});

test("the compose file has no default password, and opens only Motorpool, on loopback", ({ skip }) => {
  const compose = program(skip, "docker-compose", ["/opt/docker-compose/bin"]);
  const cwd = newFolder();
  copyFileSync("deploy/compose.yaml", path.join(cwd, "compose.yaml"));
  function configWith(settings) {
    writeFileSync(path.join(cwd, ".env"), settings);
    return compose(["config", "--format", "json"], { cwd, env: {} });
  }
  expect(configWith("").stderr).toContain("Put a password of your own");

  const { motorpool, database } = JSON.parse(
    configWith("POSTGRES_PASSWORD='a/b@c'\nMOTORPOOL_LOG=warn").stdout,
  ).services;
  expect([motorpool.environment.PGPASSWORD, database.environment.POSTGRES_PASSWORD]).toEqual(["a/b@c", "a/b@c"]);
  expect(readSettings(motorpool.environment)).toMatchObject({ logLevel: "warn", databaseUrl: expect.any(String) });
  expect([motorpool.ports, database.ports]).toMatchObject([[{ host_ip: "127.0.0.1", target: 8080 }], undefined]);
});

test("the image's build is given all that the package is made from", () => {
  const allowed = read("Dockerfile.dockerignore").match(/(?<=^!).*/gm);
  const { files } = JSON.parse(readFileSync("package.json", "utf8"));
  const builtOrNeedless = /^(!|\.next|dist)/;
  const isGiven = (name) => allowed.some((given) => `${name}/`.startsWith(`${given}/`));
  expect(files.filter((name) => !builtOrNeedless.test(name) && !isGiven(name))).toEqual([]);
  expect(allowed.filter((name) => name !== "public" && !name.endsWith("*") && !existsSync(name))).toEqual([]);
});

test("a second container on one embedded database is refused", async ({ skip }) => {
  program(skip, "flock");
  const folder = newFolder();
  writeFileSync(path.join(folder, "motorpool"), '#!/bin/sh\necho "$@"\nexec cat', { mode: 0o755 });
  const env = { PATH: `${folder}:${process.env.PATH}`, MOTORPOOL_DATA: folder };
  const start = ["deploy/entrypoint.sh", "serve"];
  const first = spawn("sh", start, { env });
  onTestFinished(() => void first.kill());
  await once(first.stdout, "data");

  const second = (more) => spawnSync("sh", start, { env: { ...env, ...more }, encoding: "utf8" });
  expect(second()).toMatchObject({ status: 2, stderr: expect.stringContaining("Another container") });
  expect(second({ DATABASE_URL: "postgresql://127.0.0.1/fleet" }).stdout).toBe("serve\n");
  first.kill("SIGKILL");
  await once(first, "close");
  expect(second().stdout).toBe("serve\n");
});
