import { wrap, type Remote } from "comlink";
import { Player } from "./player";
import type { Engine, Source } from "./sandbox.worker";

export interface Opening {
  source: Source;
  notes?: string[];
}

let running: { engine: Remote<Engine>; failure: Promise<never> } | undefined;

function startWorker(): NonNullable<typeof running> {
  const worker = new Worker(new URL("./sandbox.worker.ts", import.meta.url), { type: "module" });
  const failure = new Promise<never>((_, reject) => {
    worker.onerror = () => {
      running = undefined;
      reject(new Error("The sandbox could not start. Check the connection to Motorpool, and reload the page."));
    };
  });
  return { engine: wrap<Engine>(worker), failure };
}

/** Rejects, with the paths of the bad fields, if the source is not a scenario that can be played. */
export async function openPlayer({ source, notes = [] }: Opening): Promise<Player> {
  const { engine, failure } = (running ??= startWorker());
  const session = await Promise.race([engine.open(source), failure]);
  const [first, warnings] = await Promise.all([session.seek(0), engine.warnings()]);
  return new Player(session, first, [...notes, ...warnings]);
}
