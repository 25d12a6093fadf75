import { satisfies } from "@/lib/access/levels";
import type { Report } from "@/lib/protocol/report";
import type { Rules } from "@/lib/possession/switches";
import type { Vec3 } from "@/lib/space/vector";
import type { Vehicle } from "../engine/entities";
import { righted, rolledOntoExit, wallOnExit } from "../engine/faults";
import { Random } from "../engine/random";
import { reportOf } from "../engine/report";
import { Simulation } from "../engine/simulation";
import { scheduleOf, type Schedule } from "../scenario/schedule";
import type { Action, BotPlan, Step } from "../scenario/schema";
import { secondsOf, ticksOf } from "../scenario/time";
import { bayAt, placeBeside, placeNear, planVehicle, type FleetVehicle } from "./placement";
import type { Shapes } from "../scenario/schema";

export interface TownOptions {
  rules: Rules;
  seed: number;
  bots: number;
  /** For each bot. With any at all, the town also opens with a few people already in trouble. */
  faultsPerHour: number;
}

/** How long the opening troubles last if nobody helps, in seconds. */
const OPENING_TROUBLE_LASTS = 900;

/** The sandbox with no screen: some of a fleet's vehicles, and bots who play the characters that may use them. */
export class Town {
  readonly simulation: Simulation;
  private readonly shapes: Shapes = { shapes: {}, appearances: {} };
  private readonly random: Random;
  private readonly schedule: Schedule;
  private bays = 0;

  constructor(
    private readonly options: TownOptions,
    fleet: readonly FleetVehicle[],
  ) {
    this.simulation = Simulation.start({
      rules: options.rules,
      settings: { bottomless: true },
      characters: {},
      vehicles: {},
      ...this.shapes,
    });
    this.random = Random.seeded(options.seed);
    const byUse = fleet.toSorted((a, b) => Number(ridersOf(b).length > 0) - Number(ridersOf(a).length > 0));
    for (const vehicle of byUse) this.setVehicle(vehicle);
    this.populate(byUse);
    this.schedule = scheduleOf(options.faultsPerHour > 0 ? this.openingTrouble() : []);
  }

  /** Seconds since it opened. */
  get time(): number {
    return secondsOf(this.simulation.world.tick);
  }

  /** Takes in a new or changed vehicle. The town holds no more of them than it has bots. */
  setVehicle(vehicle: FleetVehicle): void {
    const { id, owner, ownerGroup, grants, impound, offsets } = vehicle;
    const { vehicles } = this.simulation.world;
    if (vehicles.has(id)) {
      this.apply({ do: "setAccess", vehicle: id, owner, ownerGroup, grants, impound });
      if (offsets) this.apply({ do: "setOffsets", vehicle: id, ...offsets });
    } else if (vehicles.size < this.options.bots) {
      this.apply({ do: "addVehicle", vehicle: id, ...planVehicle(vehicle, bayAt(this.bays++), this.shapes) });
    }
  }

  /** Any step of a scenario, such as `rescue`, `freeSeat` or `destroyVehicle`. An id that is not here is ignored. */
  apply(action: Action): void {
    this.simulation.apply(action);
  }

  /** Brings back someone who has disconnected, on a clear spot by one of the bays. */
  reconnect(who: string): void {
    const position = placeNear(this.simulation.world.scene, bayAt(this.random.below(this.options.bots)));
    this.apply({ do: "reconnect", who, position });
  }

  advance(seconds: number): void {
    for (let left = ticksOf(seconds); left > 0; left--) {
      this.simulation.advance(this.schedule.get(this.simulation.world.tick));
    }
  }

  report(): Report {
    return reportOf(this.simulation);
  }

  /** A driver for each vehicle before anyone else, and strangers only where the fleet has too few people. */
  private populate(fleet: readonly FleetVehicle[]): void {
    const { characters, vehicles, scene } = this.simulation.world;
    const parked = fleet.filter(({ id }) => vehicles.has(id));
    const riders = parked
      .flatMap((vehicle) => ridersOf(vehicle).map((who, rank) => ({ who, rank, vehicle: vehicles.get(vehicle.id)! })))
      .sort((a, b) => a.rank - b.rank);
    for (const { who, vehicle } of riders) {
      if (characters.size === this.options.bots) return;
      if (!characters.has(who)) this.addBot(who, placeBeside(scene, vehicle.solid));
    }
    for (let number = 1; characters.size < this.options.bots; number++) {
      this.addBot(`visitor-${number}`, placeNear(scene, bayAt(number - 1)), `Visitor ${number}`);
    }
  }

  private addBot(who: string, position: Vec3, name?: string): void {
    this.apply({ do: "addCharacter", who, name, position, bot: this.botPlan() });
  }

  private botPlan(): BotPlan {
    return { seed: this.random.below(2 ** 24), faultsPerHour: this.options.faultsPerHour };
  }

  /** A driver for each of `TROUBLES` gets in, and meets it. */
  private openingTrouble(): Step[] {
    const { world } = this.simulation;
    const steps: Step[] = [];
    const troubles = [...TROUBLES];
    const chosen = new Set<string>();
    for (const vehicle of world.vehicles.values()) {
      const claim = { vehicle: vehicle.id, seat: "Driver" } as const;
      if (troubles.length === 0) break;
      const driver = [...world.characters.values()].find(
        (who) => !chosen.has(who.id) && world.hasAccess(who, claim) && world.isInRange(who, vehicle.id),
      );
      if (!driver) continue;
      const who = driver.id;
      chosen.add(who);
      const [faults, repair] = troubles.shift()!(who, vehicle);
      steps.push(
        { at: 0, do: "stopBot", who },
        { at: 0, do: "enter", who, ...claim },
        // Far enough apart for reports to show each, so that a replay has something to tell.
        ...faults.map((fault, index) => ({ at: 2.5 + 2 * index, ...fault })),
        { at: 6, do: "startBot", who, ...this.botPlan() },
        { at: OPENING_TROUBLE_LASTS, ...repair },
      );
    }
    return steps;
  }
}

const TROUBLES: ((who: string, vehicle: Vehicle) => [faults: Action[], repair: Action])[] = [
  (who) => [[{ do: "disconnect", who }], { do: "reconnect", who, position: [300, 200, 0] }],
  (who, vehicle) => [[wallOnExit(vehicle, "wall"), { do: "exit", who }], { do: "removeObstacle", id: "wall" }],
  (_who, { id }) => [[{ do: "suspendVehicle", vehicle: id }], { do: "resumeVehicle", vehicle: id }],
  (who, vehicle) => [[rolledOntoExit(vehicle), { do: "exit", who }], righted(vehicle)],
];

/** Owners first, then drivers, then passengers. */
function ridersOf({ owner, ownerGroup, grants }: FleetVehicle): string[] {
  const holders = Object.keys(grants).filter((who) => satisfies(grants[who]!, "Passenger"));
  const drivers = holders.filter((who) => grants[who] === "Drive");
  return [...new Set([...(owner === null ? (ownerGroup?.members ?? []) : [owner]), ...drivers, ...holders])];
}
