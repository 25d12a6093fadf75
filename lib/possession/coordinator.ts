import type { DestinationFault } from "@/lib/space/destination";
import {
  CONTEXT_LOST,
  ENTER_REQUEST,
  ENTRY_COMMIT,
  EXIT_COMMIT,
  EXIT_REQUEST,
  RECOVER_PLAYER,
  RECOVER_VEHICLE,
  type Arrow,
} from "./arrows";
import { DESTINATION_IS_VALID, type Condition, type Reason } from "./conditions";
import type { Decision } from "./decision";
import type { Facts, Seating } from "./host";
import { isHandoff, type ExitOrder, type Possessor, type SeatClaim, type State } from "./states";

export interface Durations {
  enterTicks: number;
  exitTicks: number;
}

/** The one authority on every transition. It has no clock and no world of its own: both are the host's. */
export class Coordinator<Character extends Possessor> {
  constructor(
    private readonly facts: Facts<Character>,
    private readonly seating: Seating<Character>,
    private readonly durations: Durations,
    /** Hears of each decision before it takes effect, so the facts are still those that were judged. */
    private readonly announce: (decision: Decision<Character>) => void,
    /** Those in a handoff, oldest request first. */
    readonly handoffs: Character[] = [],
  ) {}

  enter(who: Character, claim: SeatClaim): void {
    if (this.isOutOfTurn(ENTER_REQUEST, who)) return;
    who.possession.claim = claim;
    if (this.attempt(ENTER_REQUEST, who)) this.beginHandoff(who, this.durations.enterTicks);
  }

  exit(who: Character): void {
    if (this.isOutOfTurn(EXIT_REQUEST, who)) return;
    if (this.attempt(EXIT_REQUEST, who)) this.beginHandoff(who, this.durations.exitTicks);
  }

  /** An exit request and its commit in one tick, to a destination of the caller's choosing. */
  exitAtOnce(who: Character, order: ExitOrder): void {
    const { possession } = who;
    possession.order = order;
    if (possession.state !== "Exiting") this.exit(who);
    if (possession.state === "Exiting") {
      possession.due = this.facts.tick;
      this.advance(who);
    }
    possession.order = null;
  }

  cancel(who: Character): void {
    if (!isHandoff(who.possession.state)) return;
    who.possession.cancelled = true;
    this.advance(who);
  }

  recoverPlayer(who: Character): void {
    if (!this.isOutOfTurn(RECOVER_PLAYER, who)) this.attempt(RECOVER_PLAYER, who);
  }

  recoverVehicle(who: Character): void {
    if (!this.isOutOfTurn(RECOVER_VEHICLE, who)) this.attempt(RECOVER_VEHICLE, who);
  }

  /** To be called as soon as a character's pawn or vehicle may have been lost. */
  verifyContext(who: Character): void {
    if (CONTEXT_LOST.from.includes(who.possession.state)) this.attempt(CONTEXT_LOST, who);
  }

  advanceHandoffs(): void {
    // A copy, because a handoff that ends leaves the queue.
    for (const who of [...this.handoffs]) this.advance(who);
  }

  private advance(who: Character): void {
    const { possession } = who;
    if (possession.state === "Exiting") {
      if (this.attempt(EXIT_COMMIT, who)) this.seating.getOut(who, possession.order);
    } else if (this.attempt(ENTRY_COMMIT, who)) {
      this.seating.sitDown(who, possession.claim!);
    }
  }

  private beginHandoff(who: Character, ticks: number): void {
    who.possession.due = this.facts.tick + ticks;
    who.possession.cancelled = false;
    who.possession.exitRefusal = null;
    this.handoffs.push(who);
  }

  private isOutOfTurn(arrow: Arrow, who: Character): boolean {
    const { state } = who.possession;
    if (arrow.from.includes(state)) return false;
    this.decide(arrow, who, state, arrow.outOfTurn!(state), null);
    return true;
  }

  /** Whether the character went along the arrow. */
  private attempt(arrow: Arrow, who: Character): boolean {
    for (const condition of arrow.conditions) {
      const outcome = condition.test(this.facts, who);
      if (outcome === true) continue;
      if (outcome === "not-yet") return false;
      if (condition === DESTINATION_IS_VALID) {
        who.possession.exitRefusal = { reason: outcome as DestinationFault, tick: this.facts.tick };
      }
      this.decide(arrow, who, arrow.onFailure!, outcome, condition);
      return false;
    }
    this.decide(arrow, who, arrow.to, null, null);
    return true;
  }

  private decide(arrow: Arrow, who: Character, to: State, reason: Reason | null, failed: Condition | null): void {
    const from = who.possession.state;
    this.announce({ who, arrow, from, to, reason, failed });
    if (to === from) return;
    if (isHandoff(from)) this.handoffs.splice(this.handoffs.indexOf(who), 1);
    who.possession.state = to;
    who.possession.since = this.facts.tick;
  }
}
