import { SEATS } from "@/lib/vehicle/seats";
import type { Durations } from "@/lib/possession/coordinator";
import type { Decision } from "@/lib/possession/decision";
import type { Invariant } from "@/lib/possession/invariants";
import { isHandoff, type ExitOrder, type State } from "@/lib/possession/states";
import { TOUCH } from "@/lib/space/player";
import { distance, type Vec3 } from "@/lib/space/vector";
import { attachmentOf, type Character } from "./entities";
import { seatOffset } from "@/lib/vehicle/seats";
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

  observeDecision({ who, arrow, from, to }: Decision<Character>): void {
    if (from === to) return;
    if (isHandoff(to)) this.handoffStarts.set(who.id, this.world.tick);
    else this.handoffStarts.delete(who.id);

    if (to === "Unavailable") this.lost.add(who.id);
    if (from !== "Unavailable") return;
    this.lost.delete(who.id);
    const verified =
      (arrow.name === "recover player" && who.pawn?.place.kind === "pawn" && this.world.checkFooting(who).valid) ||
      (arrow.name === "recover vehicle" && this.sitsInWorkingVehicle(who));
    if (!verified) this.broke("recovery-is-verified", who.id);
  }

  /** Called just before the pawn is put down. A teleport is the one exit that is not judged. */
  observeExit(who: Character, point: Vec3, tests: ExitOrder["tests"]): void {
    if (tests === "none") return;
    if (!this.world.checkExit(who, point, tests === "ground-and-room").valid) this.broke("exit-is-valid", who.id);
  }

  checkTick(): void {
    for (const who of this.world.characters.values()) {
      this.checkInput(who);
      this.checkPresentation(who);
      this.checkHandoff(who);
      this.checkSeatOf(who);
    }
    this.checkHolders();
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
    const aboard = attachmentOf(who) !== null;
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

  /** An attached pawn must be listed in its seat, and be at the seat's offset. */
  private checkSeatOf(who: Character): void {
    const attachment = attachmentOf(who);
    if (!attachment) return;
    const { seat, offset } = attachment;
    const vehicle = this.world.vehicles.get(attachment.vehicle);
    const isInPlace = vehicle?.seats[seat] === who.id && distance(offset, seatOffset(vehicle.offsets, seat)) <= TOUCH;
    if (!isInPlace) this.broke("seat-matches-pawn", who.id);
  }

  /** Whoever holds a seat must be attached to it. */
  private checkHolders(): void {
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
