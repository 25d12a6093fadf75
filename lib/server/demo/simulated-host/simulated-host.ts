import { setTimeout as sleep } from "node:timers/promises";
import type { Api } from "@/lib/api/contract";
import { statusOf } from "@/lib/api/errors";
import { COMMAND_KINDS, type Acknowledgement } from "@/lib/protocol/commands";
import { Town, type TownOptions } from "@/lib/sandbox/builders/town";
import { FleetCopy } from "./fleet-copy";
import { CommandExecutor } from "./command-executor";
import { Callers } from "./callers";
import { Reconnects } from "./reconnects";

const REPORT_EVERY_MS = 500;
const FETCH_EVERY_MS = 2000;
/** After a longer stall, the town loses the time instead of racing through it. */
const MAX_STEP_SECONDS = 2;

export interface SimulatedHostOptions extends TownOptions {
  signal?: AbortSignal;
  onOpen?(town: Town): void;
  /** Hears of each answer to a command, and when Motorpool stops or starts answering. */
  say?(sentence: string): void;
}

/** Whether trying again could help. A refused key or a refused report would be refused again. */
function isPassing(error: unknown): boolean {
  const status = statusOf(error) ?? 503;
  return status >= 500 || status === 429;
}

/** The sandbox as a game server, over the host API alone. It runs until `signal` aborts or Motorpool refuses it. */
export async function runSimulatedHost(api: Api["host"], options: SimulatedHostOptions): Promise<void> {
  const { signal, onOpen, say } = options;
  const fleet = new FleetCopy(api);
  await fleet.catchUp();
  const town = new Town(
    options,
    fleet.ids.map((id) => fleet.get(id)!),
  );
  onOpen?.(town);

  const bootId = crypto.randomUUID();
  const executor = new CommandExecutor(town, bootId);
  const callers = new Callers(options);
  const reconnects = new Reconnects(town);
  let acknowledgements: Acknowledgement[] = [];
  let sequence = 0;
  let advancedAt = performance.now();

  async function report(): Promise<void> {
    const now = performance.now();
    town.advance(Math.min((now - advancedAt) / 1000, MAX_STEP_SECONDS));
    advancedAt = now;
    reconnects.update(callers.waiting);
    const picture = town.report();
    const calls = callers.update(picture, town.time);
    const header = { bootId, sequence: sequence++, simulated: true, supports: [...COMMAND_KINDS], acknowledgements };
    const reply = await api.report({ ...header, ...picture, calls });
    callers.hear(reply.calls);
    acknowledgements = reply.commands.map((command) => {
      const answer = executor.execute(command, (performance.now() - now) / 1000);
      say?.(`Command ${command.kind} for ${command.character}: ${answer.outcome}. ${answer.detail ?? ""}`.trim());
      return answer;
    });
  }

  async function followFleet(): Promise<void> {
    const changed = await fleet.catchUp();
    // Those in town are set each time, since a grant also ends with no change to say so.
    for (const id of new Set([...town.simulation.world.vehicles.keys(), ...changed])) {
      const vehicle = fleet.get(id);
      if (vehicle) town.setVehicle(vehicle);
      else town.apply({ do: "destroyVehicle", vehicle: id });
    }
  }

  const refused = new AbortController();
  const ended = signal ? AbortSignal.any([signal, refused.signal]) : refused.signal;
  let isCutOff = false;

  async function every(ms: number, task: () => Promise<void>): Promise<void> {
    while (!ended.aborted) {
      const pause = sleep(ms, undefined, { signal: ended }).catch(() => {});
      try {
        await task();
        if (isCutOff) say?.("Motorpool is answering again.");
        isCutOff = false;
      } catch (error) {
        if (!isPassing(error)) return refused.abort(error);
        if (!isCutOff) say?.("Motorpool is not answering. The game server carries on, and keeps trying.");
        isCutOff = true;
      }
      await pause;
    }
  }

  await Promise.all([every(REPORT_EVERY_MS, report), every(FETCH_EVERY_MS, followFleet)]);
  refused.signal.throwIfAborted();
}
