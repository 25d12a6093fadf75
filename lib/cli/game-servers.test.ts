import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { FINDING_CODES } from "@/lib/diagnosis/findings";
import { SWITCH_NAMES } from "@/lib/possession/switches";
import { listen } from "@/lib/server/http/server";
import { testApp } from "@/lib/server/testing/app";
import { motorpool, spawnMotorpool } from "@/lib/server/testing/process";

const manual = await readFile("docs/game-servers.md", "utf8");
const { api, app } = await testApp();
const { url, stop } = await listen(app, async () => {}, "127.0.0.1", 0);
afterAll(() => stop());

/** Each command of the manual's `sh` blocks, with the part of its answer that the comment under it shows. */
function examples() {
  const script = [...manual.matchAll(/^```sh\n(.*?)^```/gms)].map(([, block]) => block).join("");
  return [...script.matchAll(/(.*?)^# (\{.*?\})$/gms)].map(([, command, answer]) => ({
    command,
    answer: JSON.parse(answer),
  }));
}

test("the manual's examples give the answers that it shows", async () => {
  const { id: hostId, key } = await api.hosts.create({ name: "Main server" });
  const shell = spawn("sh", ["-e"], { env: { PATH: process.env.PATH, URL: url }, stdio: ["pipe", "pipe", "ignore"] });
  onTestFinished(() => void shell.kill());
  const lines = createInterface({ input: shell.stdout })[Symbol.asyncIterator]();
  // This process holds the database, so the command that makes a key has a test of its own.
  shell.stdin.write(`motorpool() { echo ${key}; }\n`);

  expect(examples()).toHaveLength(manual.match(/(^|\$\()call /gm).length);
  for (const { command, answer } of examples()) {
    if (answer.commands?.length > 0) await api.desk.rescue({ hostId, characterId: "bo", reason: "Ghost" });
    shell.stdin.write(`${command}\necho; echo end\n`);
    let output = "";
    for (let line; (line = await lines.next()).value !== "end" && !line.done;) output += line.value;
    expect(JSON.parse(output), command).toMatchObject(answer);
  }
});

test("the manual names every finding and every gap", () => {
  for (const name of [...FINDING_CODES, ...SWITCH_NAMES]) expect(manual).toContain(`\`${name}\``);
});

test("the host command reports as a simulated host until its key is revoked", async () => {
  const { id, key } = await api.hosts.create({ name: "Practice" });
  const host = spawnMotorpool(["host", "--url", `${url}/`, "--key", key, "--bots", "3", "--rules", "hardened"]);
  onTestFinished(() => void host.kill());
  const [ended, complaint] = [once(host, "exit"), once(host.stderr, "data")];
  await expect
    .poll(async () => (await api.desk.board()).hosts.find((it) => it.id === id), { timeout: 60_000 })
    .toMatchObject({ simulated: true, pulse: { players: 3 } });

  await api.hosts.revokeKey({ id });
  expect(String(await complaint)).toContain("refused the key");
  expect(await ended).toEqual([2, null]);
});

test("the host command refuses an address without a scheme", async () => {
  expect(await motorpool(["host", "--url", "motorpool", "--key", "mph_x"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("http://"),
  });
});
