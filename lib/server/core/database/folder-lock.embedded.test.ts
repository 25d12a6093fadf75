import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeEach, describe, expect, inject, onTestFinished, test } from "vitest";
import { newExfatDisk, whyNoDisks } from "@/lib/server/testing/disk";
import { lockFolder } from "./folder-lock";

const whyNoExfat = whyNoDisks(newExfatDisk);
const exfat = whyNoExfat ? undefined : newExfatDisk(64);
afterAll(() => exfat?.remove());

async function contender() {
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const die = () => new Promise((resolve) => server.close(resolve));
  onTestFinished(die);
  return { die, self: { role: "server", pid: process.pid, port: server.address().port, token: randomUUID() } };
}

describe.each([
  ["this disk", inject("scratch")],
  ["exFAT", exfat?.folder],
])("on %s", (_, disk) => {
  let folder;
  const write = (name, text) => writeFileSync(path.join(folder, "lock", name), text);
  beforeEach(({ skip }) => {
    skip(disk === undefined, whyNoExfat);
    folder = path.join(disk, randomUUID());
    mkdirSync(path.join(folder, "lock"), { recursive: true });
  });

  test("of twelve that race, one gets the folder and all name it, round after round", async () => {
    for (let round = 0; round < 10; round++) {
      const all = await Promise.all(Array.from({ length: 12 }, contender));
      const holders = await Promise.all(all.map(({ self }) => lockFolder(folder, self)));
      expect(all.filter(({ self }, at) => holders[at] === self)).toHaveLength(1);
      expect(new Set(holders.map(({ token }) => token)).size).toBe(1);
      await Promise.all(all.map(({ die }) => die()));
    }
    expect(readdirSync(path.join(folder, "lock"))).toHaveLength(1);
  });

  test("a lock that is still being written is waited for", async () => {
    const [slow, other] = [await contender(), await contender()];
    write("slow.claim", JSON.stringify(slow.self));
    write("1", "");
    const locking = lockFolder(folder, other.self);
    await sleep(100);
    write("1", JSON.stringify(slow.self));
    rmSync(path.join(folder, "lock/slow.claim"));
    expect(await locking).toEqual(slow.self);
  });

  test("a lock that a crash left empty holds nothing", async () => {
    const [crashed, other] = [await contender(), await contender()];
    write("crashed.claim", JSON.stringify(crashed.self));
    write("1", "");
    await crashed.die();
    expect(await lockFolder(folder, other.self)).toBe(other.self);
  });
});
