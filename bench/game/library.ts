// The s&box library, with 500 members of a group granted on 500 vehicles.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@/lib/api/connect";
import type { Api } from "@/lib/api/contract";
import { publishLayout } from "@/lib/server/testing/fleet";
import { startGame, type Game } from "@/lib/server/testing/sbox/game";
import { FaultyProxy } from "@/lib/server/testing/sbox/proxy";
import { ADA, TAXI, world } from "@/lib/server/testing/sbox/world";
import { figure, percentile } from "../support/targets";

const PLAYERS = 128;
const REPORTS = 40;
const CALLS = 5_000_000;

// As long as the GUIDs that a game is likely to use.
const ids = (kind: string, count: number): string[] =>
  Array.from({ length: count }, (_, n) => `${kind}-${n}`.padStart(36, "0"));
const [members, outsiders, vehicles] = [ids("member", 500), ids("outsider", 500), ids("vehicle", 500)];

/** Needs an empty Motorpool, and an admin's client for it. */
export async function measureLibrary(url: string, api: Api): Promise<void> {
  const folder = await mkdtemp(path.join(tmpdir(), "motorpool-game-"));
  const proxy = new FaultyProxy(url);
  const game = await startGame(folder);
  try {
    const { key } = await api.hosts.create({ name: "Library" });
    const groupId = await fillFleet(url, key, api);
    await game.connect(await proxy.listen(), key);
    await measureFeed(game, proxy, () => api.groups.addMembers({ id: groupId, characterIds: [outsiders[0]!] }));
    await measureCanUse(game);
    await measureReports(game, proxy);
  } finally {
    await game.kill();
    proxy.close();
    await rm(folder, { recursive: true });
  }
}

async function fillFleet(url: string, key: string, api: Api): Promise<string> {
  const { host } = connect({ origin: url, headers: { authorization: `Bearer ${key}` } });
  const model = await api.models.create({ name: "Cruiser" });
  await publishLayout(api, model.id);
  await host.uploadCharacters({ characters: [...members, ...outsiders].map((id) => ({ id, name: id })) });
  await host.uploadVehicles({ vehicles: vehicles.map((id, n) => ({ id, plate: `PD-${n}`, model: model.id })) });
  const { id: groupId } = await api.groups.create({ name: "Police" });
  await api.groups.addMembers({ id: groupId, characterIds: members });
  for (const vehicleId of vehicles) await api.grants.create({ vehicleId, groupId, level: "Drive" });
  return groupId;
}

async function until(holds: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = AbortSignal.timeout(60_000);
  while (!(await holds())) await sleep(20, undefined, { signal: deadline });
}

async function measureFeed(game: Game, proxy: FaultyProxy, addMember: () => Promise<unknown>): Promise<void> {
  async function kilobytesUntilAdmitted(characterId: string): Promise<number> {
    await until(
      async () => (await game.call<{ allowed: boolean }>("CanUse", characterId, vehicles[499], "Drive")).allowed,
    );
    const answers = proxy.seen(/^GET state/).map(({ answer }) => answer ?? "");
    return Buffer.byteLength(answers.join("")) / 1000;
  }
  const snapshot = await kilobytesUntilAdmitted(members[499]!);
  figure("The library's snapshot, 500 members on 500 vehicles", snapshot, "KB", { under: 1000 });
  await addMember();
  figure("One more member", (await kilobytesUntilAdmitted(outsiders[0]!)) - snapshot, "KB", { under: 10 });
}

async function measureCanUse(game: Game): Promise<void> {
  const measure = (): Promise<{ nanoseconds: number; bytes: number }> =>
    game.call("MeasureCanUse", [...members, ...outsiders], vehicles, CALLS);
  await measure();
  const { nanoseconds, bytes } = await measure();
  figure("CanUse, members and others alike", nanoseconds / 1000, "µs", { under: 1 });
  figure(`Allocated by ${CALLS.toLocaleString("en")} calls of it`, bytes, "bytes", { atMost: 0 });
}

/** Counts all that the library does on the game's thread from one report to the next, idle frames too. */
async function measureReports(game: Game, proxy: FaultyProxy): Promise<void> {
  const players = members.slice(0, PLAYERS);
  const characters = players.map((id, n) => ({
    ...ADA,
    id,
    name: `Player ${n}`,
    state: "VehicleControlled" as const,
    pawn: { ...ADA.pawn!, parent: vehicles[n]! },
  }));
  const driven = players.map((driver, n) => ({ ...TAXI, id: vehicles[n]!, driver }));
  await game.call("Arrange", world({ characters, vehicles: driven }));

  const totals: number[] = [];
  const first = proxy.seen(/reports/).length + 4;
  for (let report = first; report <= first + REPORTS; report++) {
    await until(() => proxy.seen(/reports/)[report]?.status === 200);
    totals.push(await game.call("MillisecondsInFrames"));
  }
  const costs = totals.slice(1).map((total, index) => total - totals[index]!);
  figure(`The game's thread, for a report of ${PLAYERS} players (p95)`, percentile(costs, 0.95), "ms", { under: 1 });
}
