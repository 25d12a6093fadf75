import { LEVEL_FOR_SEAT } from "@/lib/access/levels";
import type { FindingCode } from "@/lib/diagnosis/findings";
import type { Frame } from "@/lib/diagnosis/recording/recording";
import { same } from "@/lib/protocol/delta";
import { attachedSeat, occupantsOf, type Occupant } from "@/lib/protocol/occupants";
import type { HeldSeat, ReportedVehicle } from "@/lib/protocol/report";
import { PLAYER } from "@/lib/space/player";
import { clamp, distance, rounded, subtract, type Vec3 } from "@/lib/space/vector";
import { mayTake, type Character } from "../engine/entities";
import type { VehiclePlan } from "../scenario/schema";
import { withAccessOf } from "./placement";
import { Reenactment, UNDER_THE_MAP, type ReportExcerpt } from "./reenactment";

/** Whoever is further than this from where the recording has them, as after a sprint, is put there. */
const MAX_LAG = 96;
/** A gap in the reports is not sat through. */
const MAX_WAIT_SECONDS = 3;
/** Time to see what comes of it. */
const AFTERWARDS_SECONDS = 6;

interface Sequel {
  /** From the one that set the scene to the fault. */
  frames: Frame[];
  ending: ReportExcerpt;
  who: string;
  code: FindingCode;
  planOf(vehicle: ReportedVehicle): VehiclePlan;
}

/** Carries a scene on through a recording. Where an exit puts someone is left to the sandbox, and so to its rules. */
export class RecordedReenactment extends Reenactment {
  follow({ frames, ending, who, code, planOf }: Sequel): void {
    const subject = ending.people.find(({ character }) => character.id === who);
    for (const [index, { at, report }] of frames.entries()) {
      const before = frames[index - 1];
      if (!before) continue;
      const [was, is] = [occupantsOf(before.report), occupantsOf(report)];
      const seconds = Math.min((at - before.at) / 1000, MAX_WAIT_SECONDS);
      for (const occupant of is.values()) this.walkTowards(occupant, seconds);
      this.wait(seconds);
      for (const vehicle of report.vehicles) this.place(vehicle, planOf(vehicle));
      for (const { id } of before.report.vehicles)
        if (!report.vehicles.some((it) => it.id === id)) this.step({ do: "destroyVehicle", vehicle: id });
      for (const id of was.keys()) if (!is.has(id)) this.step({ do: "disconnect", who: id });
      for (const [id, occupant] of is) this.catchUp(occupant, was.get(id));
      const { world, settings } = this.simulation;
      if ([...world.characters.values()].some(({ possession }) => possession.state === "Entering"))
        this.pause(settings.enterDuration);
    }

    this.standStill();
    this.excerpt = ending;
    if (subject) this.endIn(subject, code);
    this.wait(AFTERWARDS_SECONDS);
    this.scenario.until = this.now;
  }

  private walkTowards(occupant: Occupant, seconds: number): void {
    const { world } = this.simulation;
    const { id, pawn } = occupant.character;
    const who = world.characters.get(id);
    if (!who || !world.hasPawn(who) || world.isAttached(who)) return;
    const [x, y] = pawn && !pawn.parent ? subtract(this.placeOf(occupant), world.positionOf(who)!) : [0, 0];
    const axis = (way: number): number =>
      seconds > 0 ? Math.round(10 * clamp(way / (PLAYER.walkSpeed * seconds), -1, 1)) / 10 + 0 : 0;
    this.steer(who, [axis(x), axis(y)]);
  }

  private steer(who: Character, input: [number, number]): void {
    if (!same(who.input, input)) this.step({ do: "move", who: who.id, input });
  }

  private standStill(): void {
    for (const who of this.simulation.world.characters.values()) this.steer(who, [0, 0]);
  }

  private place({ id, suspended = false }: ReportedVehicle, plan: VehiclePlan): void {
    const { vehicles, characters } = this.simulation.world;
    const vehicle = vehicles.get(id);
    if (!vehicle)
      return this.step({ do: "addVehicle", vehicle: id, ...withAccessOf(plan, (who) => characters.has(who)) });
    const { position, angles } = plan;
    if (distance(position, vehicle.transform.position) > 1 || distance(angles!, vehicle.angles) > 1)
      this.step({ do: "placeVehicle", vehicle: id, position, angles });
    if (suspended !== vehicle.suspended) this.step({ do: suspended ? "suspendVehicle" : "resumeVehicle", vehicle: id });
  }

  private catchUp(occupant: Occupant, before: Occupant | undefined): void {
    const { world } = this.simulation;
    const { id, pawn, connected, exitRefusal, condition } = occupant.character;
    const seat = attachedSeat(occupant);
    const position = seat ? this.doorOf(seat) : this.placeOf(occupant);
    if (!world.characters.has(id)) this.step({ do: "addCharacter", who: id, name: this.excerpt.nameOf(id), position });
    const who = world.characters.get(id)!;

    if (!pawn) {
      if (world.hasPawn(who)) this.step({ do: connected ? "destroyPawn" : "disconnect", who: id });
      return;
    }
    if (!world.hasPawn(who)) this.step({ do: who.connected ? "spawnPawn" : "reconnect", who: id, position });
    const parent = before?.character.pawn?.parent ?? null;
    if (parent !== pawn.parent && world.isAttached(who)) this.getOut(who, occupant);
    if (parent !== pawn.parent && seat) this.getIn(who, seat);
    else if (seat && exitRefusal && !same(exitRefusal, before?.character.exitRefusal)) this.failToExit(id);
    else if (!parent && !pawn.parent && !world.isAttached(who) && this.lagOf(who, position) > MAX_LAG)
      this.step({ do: "teleport", who: id, position });
    if (condition && condition !== who.condition) this.step({ do: "setCondition", who: id, condition });
  }

  private lagOf(who: Character, [x, y]: Vec3): number {
    const at = this.simulation.world.positionOf(who)!;
    return distance(at, [x, y, at[2]]);
  }

  private getOut(who: Character, { character: { footing } }: Occupant): void {
    const { world, settings } = this.simulation;
    const seat = world.seatOf(who);
    if (seat && footing === "overlapping") this.obstruct(who.id, rounded(world.exitPointOf(seat.vehicle)));
    this.step({ do: "exit", who: who.id });
    if (world.isAttached(who)) this.pause(settings.exitDuration);
  }

  private getIn(who: Character, claim: HeldSeat): void {
    const { world } = this.simulation;
    const { vehicle, seat } = claim;
    if (!mayTake(who.id, world.vehicles.get(vehicle)!, seat))
      this.step({ do: "grant", vehicle, who: who.id, level: LEVEL_FOR_SEAT[seat] });
    this.step({ do: "teleport", who: who.id, position: this.doorOf(claim) });
    this.steer(who, [0, 0]);
    this.step({ do: "enter", who: who.id, vehicle, seat });
  }

  /** The recording waits for a handoff, which its reports showed only when it was over. */
  private pause(seconds: number): void {
    this.standStill();
    this.wait(seconds + 0.1);
  }

  /** Adds what the steps so far have not brought about. */
  private endIn(occupant: Occupant, code: FindingCode): void {
    const { world } = this.simulation;
    const { id, pawn, footing } = occupant.character;
    const who = world.characters.get(id)!;
    const feet = world.isAttached(who) ? null : world.positionOf(who);
    if (code === "access-lapsed" && pawn?.parent) return this.step({ do: "revoke", vehicle: pawn.parent, who: id });
    if (!feet) return this.settle(occupant);
    if (footing === "overlapping") return this.obstruct(id, rounded(feet));
    if ((code === "falling" || footing === "below-ground") && feet[2] >= 0) {
      this.step({ do: "teleport", who: id, position: rounded([feet[0], feet[1], UNDER_THE_MAP]) });
      this.notes.push(`On flat ground nothing takes ${who.name} through the map, so a teleport stands in for it.`);
    }
  }
}
