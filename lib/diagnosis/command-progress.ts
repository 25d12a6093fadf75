// What becomes of a command. A host's word is never enough to confirm one: its reports must show the change.
import {
  COMMAND_LIFETIME_MS,
  CONFIRM_WITHIN_MS,
  holdsSeat,
  type Acknowledgement,
  type Assumption,
  type CommandKind,
  type CommandStatus,
} from "@/lib/protocol/commands";
import type { Occupant } from "@/lib/protocol/occupants";
import type { Stamp } from "@/lib/protocol/order";
import type { HeldSeat, ReportedCharacter } from "@/lib/protocol/report";
import type { Vec3 } from "@/lib/space/vector";
import { CALLED, SEVERITY, type FindingCode } from "./findings";
import { FINDING_TITLES } from "./wording";

/** A command that was carried out in its last moment needs this long for word of it to come back. */
const ACKNOWLEDGEMENT_GRACE_MS = 3000;
/** In inches: more than a pawn's radius, which is as far as it shakes while it is wedged. */
const MOVED_DISTANCE = 12;

/** What the reports showed of a character when the command was sent. */
export interface Baseline {
  character: ReportedCharacter;
  findings: FindingCode[];
}

export interface Command {
  id: string;
  kind: CommandKind;
  character: string;
  /** The one seat that `free-seat` frees. */
  seat: HeldSeat | null;
  assumes: Assumption;
  baseline: Baseline | null;
  expiresAt: number;
  status: CommandStatus;
  detail: string | null;
  acknowledgedAt: number | null;
  /** The sequence number of the report that carried the acknowledgement. */
  acknowledgedIn: number | null;
}

/** What one report says about a command and its character. */
export interface CommandEvidence extends Stamp {
  occupant: Occupant | undefined;
  /** All that it shows to be wrong with them, queued or not. */
  findings: FindingCode[];
  acknowledgement: Acknowledgement | undefined;
}

/** What a report still shows that the command should have mended. */
function leftUndone({ seat, assumes, baseline }: Command, { occupant, findings }: CommandEvidence): string | null {
  if (!occupant) return null;
  if (seat) return holdsSeat(occupant.seats, seat) ? "the seat is still taken" : null;
  const { pawn, connected, state, footing, isInVehicle } = occupant.character;
  if (assumes.seats.some((held) => holdsSeat(occupant.seats, held))) return "they still hold the seat";
  if (pawn?.parent && pawn.parent === assumes.attachedTo) return "they are still attached to the vehicle";
  if (!connected) return null;
  if (!pawn || state === "Unavailable") return "they still control nothing";
  if (!pawn.parent && isInVehicle) return "IsInVehicle is still set";
  if (!pawn.parent && footing && footing !== "clear") return "they are still stuck in the map";
  // A call is the player's word, and stays open until this command ends.
  const faults = findings.filter((code) => code !== CALLED);
  const open = faults.find((code) => baseline?.findings.includes(code) || SEVERITY[code] === "stuck");
  return open ? `its reports show “${FINDING_TITLES[open]}”` : null;
}

/** Falling is no sign of having been moved. */
function wasMoved([fromX, fromY, fromZ]: Vec3, [x, y, z]: Vec3): boolean {
  const across = Math.hypot(x - fromX, y - fromY);
  return Math.hypot(across, z - fromZ) >= MOVED_DISTANCE && fromZ - z <= across;
}

/** Whether a report that shows nothing undone differs from before in a way that the command would cause. */
function showsChange({ assumes, baseline }: Command, occupant: Occupant | undefined): boolean {
  if (assumes.seats.length > 0 || assumes.attachedTo !== null) return true;
  if (!baseline || !occupant?.character.pawn) return false;
  const { pawn, state, isInVehicle } = baseline.character;
  const after = occupant.character;
  if (!pawn || pawn.impossible || isInVehicle !== after.isInVehicle) return true;
  if (state !== "PlayerControlled" && state !== undefined && after.state === "PlayerControlled") return true;
  return wasMoved(pawn.position, occupant.character.pawn.position);
}

function afterAnswer(command: Command, { sequence, acknowledgement }: CommandEvidence, now: number): Command | null {
  if (!acknowledgement) return null;
  const heard = { ...command, acknowledgedAt: now, acknowledgedIn: sequence };
  const { outcome, detail = null } = acknowledgement;
  if (outcome === "done") return { ...heard, status: "acknowledged", detail };
  return { ...heard, status: "failed", detail: `The game server refused. ${detail ?? "It gave no reason."}` };
}

function claimed(command: Command, status: CommandStatus, but: string): Command {
  return { ...command, status, detail: `The game server said that it was done, but ${but}.` };
}

/** An open or expired command after a report, or `null` if that does not change it. */
export function afterReport(command: Command, evidence: CommandEvidence, now: number): Command | null {
  const { bootId, sequence, occupant } = evidence;
  const hasRestarted = bootId !== command.assumes.bootId;
  if (command.status === "expired") return hasRestarted ? null : afterAnswer(command, evidence, now);
  if (command.status === "sent") {
    if (!hasRestarted) return afterAnswer(command, evidence, now);
    return { ...command, status: "failed", detail: "The game server restarted, which empties every seat." };
  }
  if (hasRestarted) return claimed(command, "unconfirmed", "it restarted before a report showed it");
  if (sequence <= (command.acknowledgedIn ?? 0)) return null;

  const undone = leftUndone(command, evidence);
  // Leaving ends findings and may free a seat, which is not to the command's credit. A seat that stays taken still tells.
  const hasLeft = command.baseline?.character.connected && !occupant?.character.connected;
  if (hasLeft && !(command.seat && undone))
    return claimed(command, "left", "the player left before a report showed it");
  if (undone === null && showsChange(command, occupant)) return { ...command, status: "confirmed" };
  if (now - (command.acknowledgedAt ?? 0) <= CONFIRM_WITHIN_MS) return null;
  if (undone !== null) return claimed(command, "failed", undone);
  return claimed(command, "unconfirmed", "its reports cannot show it: the player is where they were. Ask them");
}

/** An open command once it has timed out, or `null` if it has not. */
export function afterSilence(command: Command, now: number): Command | null {
  if (command.status === "sent") {
    if (now <= command.expiresAt + ACKNOWLEDGEMENT_GRACE_MS) return null;
    return { ...command, status: "expired", detail: "The game server did not acknowledge it in time." };
  }
  if (now - (command.acknowledgedAt ?? 0) <= COMMAND_LIFETIME_MS) return null;
  return claimed(command, "unconfirmed", "it sent no report to show it");
}

/** An open command whose host can report no more. `why` is such as "it was removed". */
export function afterCutOff(command: Command, why: string): Command {
  if (command.status === "acknowledged") return claimed(command, "unconfirmed", `${why} before a report showed it`);
  return { ...command, status: "cancelled", detail: `The game server had not answered when ${why}.` };
}
