import type { Seat } from "@/lib/vehicle/seats";
import { holdsSeat } from "@/lib/protocol/commands";
import { same } from "@/lib/protocol/delta";
import { parentVehicleOf, type Occupant } from "@/lib/protocol/occupants";
import type { ExitRefusalReason, Footing, ReportedState } from "@/lib/protocol/report";

export type TimelineEvent =
  | { kind: "connected" | "disconnected" | "pawn-gained" | "pawn-lost" }
  | { kind: "seat-taken" | "seat-freed"; vehicle: string; seat: Seat }
  | { kind: "attached" | "detached"; vehicle: string }
  | { kind: "state"; state: ReportedState }
  | { kind: "flag"; isInVehicle: boolean }
  | { kind: "exit-refused"; reason: ExitRefusalReason }
  | { kind: "footing"; footing: Footing };

export type TimelineEntry = TimelineEvent & { at: number };

const ABSENT: Occupant = {
  character: { id: "", connected: false, pawn: null, isInVehicle: false },
  seats: [],
  parent: undefined,
};

/** What changed for one character between two reports. Movement is no change. */
export function eventsBetween(before: Occupant = ABSENT, after: Occupant = ABSENT): TimelineEvent[] {
  const [was, is] = [before.character, after.character];
  const [oldParent, parent] = [parentVehicleOf(before), parentVehicleOf(after)];
  const found: TimelineEvent[] = [];
  if (was.connected !== is.connected) found.push({ kind: is.connected ? "connected" : "disconnected" });
  else if (!was.pawn !== !is.pawn) found.push({ kind: is.pawn ? "pawn-gained" : "pawn-lost" });
  if (oldParent && oldParent !== parent && is.pawn) found.push({ kind: "detached", vehicle: oldParent });
  for (const held of before.seats) if (!holdsSeat(after.seats, held)) found.push({ kind: "seat-freed", ...held });
  for (const held of after.seats) if (!holdsSeat(before.seats, held)) found.push({ kind: "seat-taken", ...held });
  if (parent && parent !== oldParent) found.push({ kind: "attached", vehicle: parent });
  // A flag that follows the pawn tells nothing new.
  if (was.isInVehicle !== is.isInVehicle && oldParent === parent) {
    found.push({ kind: "flag", isInVehicle: is.isInVehicle });
  }
  if (is.state && is.state !== was.state) found.push({ kind: "state", state: is.state });
  if (is.exitRefusal && !same(is.exitRefusal, was.exitRefusal)) {
    found.push({ kind: "exit-refused", reason: is.exitRefusal.reason });
  }
  if (is.footing && is.footing !== (was.footing ?? "clear")) found.push({ kind: "footing", footing: is.footing });
  return found;
}
