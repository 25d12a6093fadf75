import path from "node:path";
import { connect } from "@/lib/api/connect";
import type { Api } from "@/lib/api/contract";
import { statusOf } from "@/lib/api/errors";
import { adaDriving } from "@/lib/diagnosis/testing";
import { newDisk, type Disk } from "@/lib/server/testing/disk";
import { startServer, type Environment } from "@/lib/server/testing/process";
import { ScriptedHost } from "@/lib/server/testing/scripted-host";
import { adminOf, withApp } from "./databases";
import { figure } from "./targets";

const DISK_MB = 400;
const WRITES = 100;
const ROUNDS = 25;

const on = (disk: Disk): Environment => ({ MOTORPOOL_DATA: path.join(disk.folder, "data") });

async function withDisk<Result>(disk: Disk, use: (disk: Disk) => Promise<Result>): Promise<Result> {
  return use(disk).finally(disk.remove);
}

async function charactersOn(disk: Disk): Promise<Set<string>> {
  return new Set((await withApp(on(disk), ({ db }) => db.character.findMany())).map(({ id }) => id));
}

export function cutThePower(): Promise<void> {
  return withDisk(newDisk(DISK_MB), async (disk) => {
    const server = await startServer(on(disk));
    const { api } = await adminOf(server);
    const acknowledged: string[] = [];
    while (acknowledged.length < WRITES)
      acknowledged.push((await api.characters.create({ id: `c${acknowledged.length}`, name: "Driver" })).id);
    await server.stop("SIGKILL");

    const kept = await withDisk(disk.afterPowerCut(), charactersOn);
    figure("Changes acknowledged", acknowledged.length, "");
    figure("Acknowledged changes lost", acknowledged.filter((id) => !kept.has(id)).length, "", { atMost: 0 });
  });
}

/** Writes, reads and reports with ever less room, then after a restart with none, and then with room again. */
export function fillTheDisk(): Promise<void> {
  return withDisk(newDisk(DISK_MB), async (disk) => {
    let server = await startServer(on(disk));
    const { api: admin, headers } = await adminOf(server);
    const asHost = (key: string): Api => connect({ origin: server.url, headers: { authorization: `Bearer ${key}` } });
    const host = await ScriptedHost.register(admin, asHost);
    const acknowledged: string[] = [];
    const counts = { refused: 0, unclear: 0, readsFailed: 0, healthWrong: 0, slowest: 0 };
    let written = 0;

    async function timed(call: Promise<unknown>): Promise<"done" | "disk full" | "failed"> {
      const started = performance.now();
      const outcome = await call.then(
        () => "done" as const,
        (error: Error) => (statusOf(error) === 503 && error.message.includes("disk is full") ? "disk full" : "failed"),
      );
      counts.slowest = Math.max(counts.slowest, performance.now() - started);
      return outcome;
    }

    async function work(expected: "done" | "disk full"): Promise<void> {
      const api = connect({ origin: server.url, headers });
      host.api = asHost(host.key).host;
      for (let round = 0; round < ROUNDS; round++) {
        const id = `c${written++}`;
        const write = await timed(api.characters.create({ id, name: "Driver" }));
        if (write === "done") acknowledged.push(id);
        if (write === "disk full") counts.refused++;
        if (write !== expected) counts.unclear++;
        for (const read of [() => api.characters.list({}), () => host.api.fleet({}), () => host.report(adaDriving())])
          if ((await timed(read())) !== "done") counts.readsFailed++;
        if ((await timed(api.system.health())) !== expected) counts.healthWrong++;
      }
    }

    await work("done");
    for (const megabytes of [14, 0]) {
      disk.leaveFree(megabytes);
      await work("disk full");
    }
    const statuses = [await server.stop()];
    server = await startServer(on(disk));
    await work("disk full");
    disk.makeRoom();
    await work("done");
    statuses.push(await server.stop());

    const kept = await charactersOn(disk);
    const lost = acknowledged.filter((id) => !kept.has(id)).length;
    figure("Changes acknowledged", acknowledged.length, "");
    figure("Changes refused, with the cause", counts.refused, "", { atLeast: 1 });
    figure("Changes with any other answer than the disk calls for", counts.unclear, "", { atMost: 0 });
    figure("Reads and reports that failed", counts.readsFailed, "", { atMost: 0 });
    figure("Wrong answers from /health", counts.healthWrong, "", { atMost: 0 });
    figure("Acknowledged changes lost", lost, "", { atMost: 0 });
    figure("Refused changes kept", kept.size - (acknowledged.length - lost), "", { atMost: 0 });
    figure("Stops that were not clean", statuses.filter((status) => status !== 0).length, "", { atMost: 0 });
    figure("Slowest answer", counts.slowest, "ms");
  });
}
