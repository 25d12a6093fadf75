// A Motorpool of one test's own, and a game that runs the library against it.
import { mkdtemp } from "node:fs/promises";
import path from "node:path";
import { expect, inject, onTestFinished, vi, type TestContext } from "vitest";
import type { Level } from "@/lib/access/levels";
import type { Api } from "@/lib/api/contract";
import { listen } from "@/lib/server/http/server";
import { openTestApp, type TestApp } from "@/lib/server/testing/app";
import { buildDriver, dotnetIsMissing } from "./dotnet";
import { startGame, type Game } from "./game";
import { FaultyProxy } from "./proxy";

// On import, where no test's time limit is running.
if (!dotnetIsMissing) await buildDriver();

export interface Receipt {
  change: { id: string };
  outcome: "Waiting" | "Accepted" | "Refused";
  reason: string | null;
}

export const eventually = <Value>(check: () => Value | Promise<Value>): Promise<Value> =>
  vi.waitFor(check, { timeout: 40_000, interval: 50 });

/** A game that is not connected. It ends with the test. */
export async function loneGame(): Promise<Game> {
  const game = await startGame(await newFolder());
  onTestFinished(game.kill);
  return game;
}

const newFolder = (): Promise<string> => mkdtemp(path.join(inject("scratch"), "game-"));

export class Community {
  readonly proxy = new FaultyProxy("");
  motorpool!: TestApp;
  game!: Game;
  host!: { id: string; key: string };
  private dataFolder!: string;
  private url!: string;
  private stopListening?: (graceMs: number) => Promise<void>;

  /** Ada, Bo and Cy, and a taxi that Ada owns. It takes the test's context, since these tests run side by side. */
  static async open({ onTestFinished }: Pick<TestContext, "onTestFinished">): Promise<Community> {
    const community = new Community();
    await community.startMotorpool();
    onTestFinished(async () => {
      await community.game?.kill();
      community.proxy.close();
      await community.stopMotorpool();
    });
    const { api } = community;
    for (const name of ["Ada", "Bo", "Cy"]) await api.characters.create({ id: name.toLowerCase(), name });
    const model = await api.models.create({ name: "Sedan" });
    await api.vehicles.create({ id: "taxi", plate: "TAXI-1", modelId: model.id, ownerId: "ada" });

    community.host = await api.hosts.create({ name: "Main server" });
    community.url = await community.proxy.listen();
    community.dataFolder = await newFolder();
    await community.startGame();
    return community;
  }

  get api(): Api {
    return this.motorpool.api;
  }

  /** Where the library keeps its files. */
  get folder(): string {
    return path.join(this.dataFolder, "motorpool");
  }

  async startMotorpool(): Promise<void> {
    this.motorpool = await openTestApp(this.motorpool?.environment);
    const { url, stop } = await listen(this.motorpool.app, async () => {}, "127.0.0.1", 0);
    [this.proxy.target, this.stopListening] = [url, stop];
  }

  async stopMotorpool(): Promise<void> {
    if (!this.stopListening) return;
    await this.stopListening(5000);
    this.stopListening = undefined;
    await this.motorpool.app.close();
  }

  /** Crashes the one that is running. */
  async startGame(): Promise<void> {
    await this.game?.kill();
    this.game = await startGame(this.dataFolder);
    await this.game.connect(this.url, this.host.key);
  }

  record(kind: string, fields: object): Promise<Receipt> {
    return this.game.call("Record", { kind, ...fields });
  }

  /** The reason that the game's CanUse gives. */
  async reason(characterId: string, vehicleId = "taxi", level: Level = "Drive"): Promise<string> {
    return (await this.game.call<{ reason: string }>("CanUse", characterId, vehicleId, level)).reason;
  }

  async log(): Promise<string> {
    return (await this.game.call<string[]>("Log")).join("\n");
  }

  /** Waits for the outbox to empty, and for the game to have fetched all that Motorpool then holds. */
  async synced(): Promise<void> {
    await eventually(async () => expect(await this.game.status()).toMatch(/: online\n.*Outbox: 0 to send/s));
    const from = this.proxy.seen(/^GET state/).length;
    // A fetch starts only once the one before it has been taken in.
    await eventually(() => {
      const fetches = this.proxy.seen(/^GET state/).slice(from, -1);
      expect(fetches.some(({ status, answer }) => status === 200 && !JSON.parse(answer!).more)).toBe(true);
    });
  }

  /** Waits for the local copy to be on disk as well. */
  async saved(): Promise<void> {
    await this.synced();
    await eventually(async () => expect(await this.game.status()).toContain("s old, saved"));
  }
}
