import { LEVEL_FOR_SEAT } from "@/lib/access/levels";
import type { Finding, FindingCode } from "@/lib/diagnosis/findings";
import { attachedSeat, type Occupant } from "@/lib/protocol/occupants";
import type { HeldSeat, ReportedVehicle } from "@/lib/protocol/report";
import { hullObstruction } from "@/lib/space/destination";
import { add, raise, rounded, subtract, type Vec3 } from "@/lib/space/vector";
import { mayTake } from "../engine/entities";
import { wallOnExit } from "../engine/faults";
import { Simulation } from "../engine/simulation";
import type { Action, Scenario } from "../scenario/schema";
import { secondsOf, ticksOf } from "../scenario/time";
import { placeBeside, unusedId } from "./placement";

/** The part of a report to arrive at. `center` is the place in the host's world that is the scenario's origin. */
export interface ReportExcerpt {
  people: Occupant[];
  reported: ReportedVehicle[];
  findings: Finding[];
  center: Vec3;
  nameOf(character: string): string;
}

export const UNDER_THE_MAP = -100;

/** Adds to a scenario that has only vehicles the characters and steps that lead to what was reported. */
export function reenact(start: Scenario, excerpt: ReportExcerpt): { scenario: Scenario; notes: string[] } {
  const reenactment = new Reenactment(start, excerpt);
  reenactment.perform();
  return { scenario: reenactment.scenario, notes: reenactment.notes };
}

/** The steps are played as they are written, so that each can be chosen from how things then stand. */
export class Reenactment {
  readonly notes: string[] = [];
  readonly scenario: Scenario;
  protected readonly simulation: Simulation;

  constructor(
    start: Scenario,
    protected excerpt: ReportExcerpt,
  ) {
    this.scenario = { ...start, steps: [] };
    this.simulation = Simulation.start(start);
  }

  perform(): void {
    const { people, reported } = this.excerpt;
    this.scenario.characters = Object.fromEntries(
      people.map((occupant) => {
        const who = occupant.character.id;
        const [first] = this.seatsInOrder(occupant);
        const plan = { name: this.excerpt.nameOf(who), position: first ? this.doorOf(first) : this.placeOf(occupant) };
        this.simulation.apply({ do: "addCharacter", who, ...plan });
        return [who, plan];
      }),
    );

    const rounds = Math.max(0, ...people.map((occupant) => this.seatsInOrder(occupant).length));
    for (let round = 0; round < rounds; round++) this.takeSeats(round);
    for (const occupant of people) this.settle(occupant);
    for (const { id, suspended } of reported) if (suspended) this.step({ do: "suspendVehicle", vehicle: id });
    this.wait(0.5);
    for (const { character } of people) if (this.shows(character.id, "exit-blocked")) this.failToExit(character.id);
    for (const { id: who, condition = "conscious" } of people.map(({ character }) => character))
      if (condition !== "conscious") this.step({ do: "setCondition", who, condition });
    this.wait(1);
    this.scenario.until = this.now;
  }

  /** A ghost holds a seat because it sat there and lost its pawn, so the seat that it is really in comes last. */
  private seatsInOrder(occupant: Occupant): HeldSeat[] {
    const attached = attachedSeat(occupant);
    return occupant.seats
      .filter(({ vehicle }) => this.simulation.world.vehicles.has(vehicle))
      .sort((a, b) => Number(a === attached) - Number(b === attached));
  }

  private takeSeats(round: number): void {
    const afterwards: Action[] = [];
    for (const occupant of this.excerpt.people) {
      const claim = this.seatsInOrder(occupant)[round];
      if (!claim) continue;
      const { id: who, connected } = occupant.character;
      const { vehicle, seat } = claim;
      if (round > 0) this.step({ do: "reconnect", who, position: this.doorOf(claim) });
      const target = this.simulation.world.vehicles.get(vehicle)!;
      if (target.impound) {
        afterwards.push({ do: "impound", vehicle, ...target.impound });
        this.step({ do: "release", vehicle });
      }
      if (!mayTake(who, target, seat)) {
        const level = target.grants.get(who);
        afterwards.unshift(level ? { do: "grant", vehicle, who, level } : { do: "revoke", vehicle, who });
        this.step({ do: "grant", vehicle, who, level: LEVEL_FOR_SEAT[seat] });
      }
      this.step({ do: "enter", who, vehicle, seat });
      if (claim !== attachedSeat(occupant)) afterwards.push({ do: connected ? "destroyPawn" : "disconnect", who });
    }
    this.wait(this.simulation.settings.enterDuration + 0.5);
    for (const action of afterwards) this.step(action);
    this.wait(0.5);
  }

  /** Leaves the character's pawn as the report has it. */
  protected settle(occupant: Occupant): void {
    const { id: who, pawn, connected } = occupant.character;
    const { world } = this.simulation;
    const hasPawn = (): boolean => world.hasPawn(world.characters.get(who)!);
    if (!pawn) {
      if (hasPawn()) this.step({ do: connected ? "destroyPawn" : "disconnect", who });
    } else if (this.shows(who, "off-seat") && world.vehicles.has(pawn.parent!)) {
      const fromOrigin = subtract(pawn.position, occupant.parent!.position);
      const position = rounded(add(world.vehicles.get(pawn.parent!)!.transform.position, fromOrigin));
      this.step({ do: "teleport", who, position });
    } else if (!pawn.parent) {
      const position = this.placeOf(occupant);
      if (occupant.character.footing === "overlapping") this.obstruct(who, position);
      if (this.shows(who, "unavailable") && hasPawn()) this.step({ do: "destroyPawn", who });
      if (!hasPawn()) this.step({ do: "spawnPawn", who, position });
    }
  }

  protected obstruct(who: string, feet: Vec3): void {
    if (hullObstruction(this.simulation.world.scene, feet, who)) return;
    this.step({ do: "addObstacle", id: this.newWallId(), center: raise(feet, 48), size: [96, 12, 96] });
    this.notes.push(`The report cannot say what ${this.excerpt.nameOf(who)} is stuck in, so a wall stands in for it.`);
  }

  protected failToExit(id: string): void {
    const { world } = this.simulation;
    const who = world.characters.get(id)!;
    if (!world.isAttached(who)) return;
    if (world.checkExit(who).valid) {
      this.step(wallOnExit(world.vehicles.get(world.seatOf(who)!.vehicle)!, this.newWallId()));
      this.notes.push(`The report cannot say what keeps ${who.name} from getting out, so a wall stands in for it.`);
    }
    this.step({ do: "exit", who: id });
  }

  protected placeOf({ character: { pawn, footing } }: Occupant): Vec3 {
    if (!pawn) return this.simulation.settings.spawn;
    const [x, y] = subtract(pawn.position, this.excerpt.center);
    return rounded([x, y, footing === "below-ground" ? UNDER_THE_MAP : 0]);
  }

  protected doorOf({ vehicle }: HeldSeat): Vec3 {
    const { scene, vehicles } = this.simulation.world;
    return placeBeside(scene, vehicles.get(vehicle)!.solid);
  }

  private shows(who: string, code: FindingCode): boolean {
    return this.excerpt.findings.some((finding) => finding.who === who && finding.code === code);
  }

  private newWallId(): string {
    return unusedId("assumed-wall", (id) => this.simulation.world.obstacles.has(id));
  }

  protected get now(): number {
    return secondsOf(this.simulation.world.tick);
  }

  protected step(action: Action): void {
    this.scenario.steps.push({ at: this.now, ...action });
    this.simulation.apply(action);
  }

  protected wait(seconds: number): void {
    for (let left = ticksOf(seconds); left > 0; left--) this.simulation.advance();
  }
}
