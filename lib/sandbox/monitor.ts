import { SEATS } from "@/lib/access/levels";
import type { Durations } from "@/lib/possession/coordinator";
import type { Decision } from "@/lib/possession/decision";
import type { Invariant } from "@/lib/possession/invariants";
import { isHandoff, type ExitOrder, type State } from "@/lib/possession/states";
import { TOUCH } from "@/lib/space/player";
import { distance, type Vec3 } from "@/lib/space/vector";
import { attachmentOf, carrierOf, seatOffset, type Character } from "./entities";
import type { World } from "./world";

/** The first time that an invariant broke. */
export interface Violation {
  invariant: Invariant;
  tick: number;
  who: string;
}

function promptIn(state: State): string {
  if (state === "PlayerControlled") return "enter";
  if (state === "VehicleControlled") return "exit";
  return state === "Unavailable" ? "recover" : "cancel";
}

/**
 * Judges the invariants from what happened in the world: what took the input, where the pawns are, who is in the
 * seats. It keeps its own notes and uses none of the coordinator's conditions, so a mistake there cannot hide itself.
 */
export class Monitor {
  constructor(
    private readonly world: World,
    private readonly durations: Durations,
    readonly violations = new Map<Invariant, Violation>(),
    /** Those who were last seen Unavailable, and have not been seen to recover since. */
    private readonly lost = new Set<string>(),
    private readonly handoffStarts = new Map<string, number>(),
  ) {}

  copyFor(world: World): Monitor {
    return new Monitor(
      world,
      this.durations,
      new Map(this.violations),
      new Set(this.lost),
      new Map(this.handoffStarts),
    );
  }

  witnessDecision({ who, arrow, from, to }: Decision<Character>): void {
    if (from === to) return;
    if (isHandoff(to)) this.handoffStarts.set(who.id, this.world.tick);
    else this.handoffStarts.delete(who.id);

    if (to === "Unavailable") this.lost.add(who.id);
    if (from !== "Unavailable") return;
    this.lost.delete(who.id);
    const verified =
      (arrow.name === "recover player" && who.pawn?.place.kind === "pawn" && this.world.judgeFooting(who).valid) ||
      (arrow.name === "recover vehicle" && this.sitsInWorkingVehicle(who));
    if (!verified) this.broke("recovery-is-verified", who.id);
  }

  /** Called just before the pawn is put down. A teleport is the one exit that is not judged. */
  witnessExit(who: Character, point: Vec3, tests: ExitOrder["tests"]): void {
    if (tests === "none") return;
    if (!this.world.judgeExit(who, point, tests === "ground-and-room").valid) this.broke("exit-is-valid", who.id);
  }

  checkTick(): void {
    let attached = 0;
    for (const who of this.world.characters.values()) {
      this.checkInput(who);
      this.checkPresentation(who);
      this.checkHandoff(who);
      if (this.checkSeatOf(who)) attached++;
    }
    this.checkHolders(attached);
    for (const id of this.lost) {
      if (this.world.characters.get(id)!.possession.state !== "Unavailable") this.broke("recovery-is-verified", id);
    }
  }

  private checkInput({ id, possession: { state }, reachedPawn, reachedVehicle }: Character): void {
    if (reachedPawn && reachedVehicle) this.broke("one-authority", id);
    if (state === "PlayerControlled" || state === "VehicleControlled") {
      if (reachedPawn === reachedVehicle) this.broke("stable-has-authority", id);
    } else if (reachedPawn || reachedVehicle) {
      this.broke("handoff-blocks-input", id);
    }
  }

  private checkPresentation(who: Character): void {
    const { isInVehicle, camera, pose, prompt } = who.presentation;
    const aboard = carrierOf(who) !== null;
    const agrees =
      isInVehicle === aboard &&
      (camera === "vehicle") === aboard &&
      (pose === "seated") === aboard &&
      prompt === promptIn(who.possession.state);
    if (!agrees) this.broke("presentation-follows-state", who.id);
  }

  private checkHandoff({ id, possession: { state } }: Character): void {
    if (!isHandoff(state)) return;
    const duration = state === "Entering" ? this.durations.enterTicks : this.durations.exitTicks;
    const start = this.handoffStarts.get(id) ?? -Infinity;
    if (this.world.tick - start >= duration) this.broke("handoff-ends", id);
  }

  /** Whether the character's pawn is attached in a seat that lists it. */
  private checkSeatOf(who: Character): boolean {
    const vehicle = carrierOf(who);
    if (!vehicle) return false;
    const { seat, offset } = attachmentOf(who)!;
    const listed = (seat === "Driver" ? vehicle.seats.Driver : vehicle.seats.Passenger) === who.id;
    const proper = seatOffset(vehicle, seat);
    if (!listed || (offset !== proper && distance(offset, proper) > TOUCH)) this.broke("seat-matches-pawn", who.id);
    return listed;
  }

  /** Each listed pawn accounts for one held seat, so any seat beyond their number is a ghost's. */
  private checkHolders(attached: number): void {
    let held = 0;
    for (const { seats } of this.world.vehicles.values()) {
      held += Number(seats.Driver !== null) + Number(seats.Passenger !== null);
    }
    if (held === attached || this.violations.has("seat-matches-pawn")) return;
    for (const vehicle of this.world.vehicles.values()) {
      for (const seat of SEATS) {
        const holder = vehicle.seats[seat];
        if (holder === null) continue;
        const attachment = attachmentOf(this.world.characters.get(holder)!);
        if (attachment?.vehicle !== vehicle.id || attachment.seat !== seat) this.broke("seat-matches-pawn", holder);
      }
    }
  }

  private sitsInWorkingVehicle(who: Character): boolean {
    const attachment = attachmentOf(who);
    const vehicle = attachment && this.world.vehicles.get(attachment.vehicle);
    return vehicle?.suspended === false && vehicle.seats[attachment!.seat] === who.id;
  }

  private broke(invariant: Invariant, who: string): void {
    if (!this.violations.has(invariant)) this.violations.set(invariant, { invariant, tick: this.world.tick, who });
  }
}
