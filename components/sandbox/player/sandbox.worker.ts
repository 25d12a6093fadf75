import { expose, proxy, type ProxyMarked } from "comlink";
import { fleetScenario, type FleetParty } from "@/lib/sandbox/builders/from-fleet";
import { checkScenario, checkScenarioSize, readScenario } from "@/lib/sandbox/scenario/read-scenario";
import { Session } from "@/lib/sandbox/session/session";

export type Source = { scenario: unknown } | { file: File } | { party: FleetParty };

let warnings: string[] = [];

/** This thread is given copies and has no API client, so nothing played in it can reach the fleet. */
const engine = {
  async open(source: Source): Promise<Session & ProxyMarked> {
    warnings = [];
    if (!("file" in source)) {
      return proxy(new Session(checkScenario("party" in source ? fleetScenario(source.party) : source.scenario)));
    }
    checkScenarioSize(source.file.size);
    const read = readScenario(new Uint8Array(await source.file.arrayBuffer()));
    warnings = read.warnings;
    return proxy(new Session(read.scenario));
  },
  /** About the source that was opened last. */
  warnings: (): string[] => warnings,
};

export type Engine = typeof engine;

expose(engine);
