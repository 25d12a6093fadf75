// A scripted host whose Ada can call for help. The desk's upkeep runs after each report, so no test waits for a timer.
import { randomUUID } from "node:crypto";
import { vi } from "vitest";
import type { Outputs } from "@/lib/api/contract";
import type { QueueItem } from "@/lib/api/contract/desk";
import { SIGHTINGS_TO_RAISE } from "@/lib/diagnosis/queue";
import type { ReportedCall } from "@/lib/protocol/calls";
import type { Acknowledgement } from "@/lib/protocol/commands";
import type { Report } from "@/lib/protocol/report";
import { RuleRunner } from "@/lib/server/hosts/desk/rules/runner";
import type { TestApp } from "./app";
import { recast, ScriptedHost } from "./scripted-host";

type Reply = Outputs["host"]["report"];

/** Moves the clock on, and stops it there. */
export function later(ms: number): void {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });
}

export class CallingHost {
  readonly ada = randomUUID();
  readonly car = randomUUID();
  calls: ReportedCall[] = [];
  private instance!: TestApp;
  private runner!: RuleRunner;

  private constructor(
    readonly host: ScriptedHost,
    public now: Report,
  ) {}

  static async open(instance: TestApp, now: Report): Promise<CallingHost> {
    const game = new CallingHost(await ScriptedHost.register(instance.api, (key) => instance.clientWith(key).api), now);
    game.reportTo(instance);
    return game;
  }

  get subject(): { hostId: string; characterId: string } {
    return { hostId: this.host.id, characterId: this.ada };
  }

  reportTo(instance: TestApp): void {
    this.instance = instance;
    this.runner = new RuleRunner(instance.app.store, instance.app.desk);
    this.host.api = instance.clientWith(this.host.key).api.host;
    // The limit counts in real seconds, which these tests do not wait out.
    vi.spyOn(instance.app.reportLimiter, "count").mockResolvedValue();
  }

  restart(): void {
    this.host.bootId = randomUUID();
  }

  call(text?: string): void {
    this.calls.push({ id: String(this.calls.length + 1), character: this.ada, text });
  }

  report(acknowledgements: Acknowledgement[] = []): Promise<Reply> {
    return this.host.report(recast(this.now, this.ada, this.car), { calls: this.calls, acknowledgements });
  }

  async upkeep(): Promise<void> {
    const { calls, commands, findings } = this.instance.app.desk;
    await Promise.all([calls.sync(), commands.sync(), findings.save()]);
    await calls.endAnswered(Date.now());
    await this.runner.run();
  }

  /** Reports the same until all that follows from it has happened, and returns the last reply. */
  async hold(): Promise<Reply> {
    for (let count = 0; count < SIGHTINGS_TO_RAISE; count++) {
      await this.report();
      await this.upkeep();
    }
    return this.report();
  }

  /** Acknowledges the commands that are due. */
  async answer(outcome: Acknowledgement["outcome"]): Promise<void> {
    const { commands } = await this.report();
    await this.report(commands.map(({ id }) => ({ id, outcome })));
  }

  async queue(): Promise<QueueItem[]> {
    return (await this.instance.api.desk.board()).hosts.find(({ id }) => id === this.host.id)!.queue;
  }

  history(): Promise<Outputs["desk"]["history"]> {
    return this.instance.api.desk.history({ characterId: this.ada });
  }
}
