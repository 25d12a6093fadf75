// What is really wrong with a character, read from the simulated world. Nothing here looks at a report or a finding.
import type { FindingCode } from "@/lib/diagnosis/findings";
import { attachmentOf, mayTake, type Character } from "@/lib/sandbox/engine/entities";
import { hullDepth } from "@/lib/space/contact";
import { hullObstruction } from "@/lib/space/destination";
import { PLAYER, TOUCH } from "@/lib/space/player";
import type { Hull } from "@/lib/space/solid";
import { distance } from "@/lib/space/vector";
import { seatOffset } from "@/lib/vehicle/seats";
import { SHARED_VEHICLE, type Stage } from "./stage";

export interface FaultKind {
  /** Any of these finds it. The first is its own. */
  findings: FindingCode[];
  /** `unseen` leaves the same positions and seats as someone who stands or sits still, so only an optional fact shows it. */
  stuck?: "seen" | "unseen";
}

export const FAULTS = {
  "falls for ever": { findings: ["falling", "unsafe-position"], stuck: "seen" },
  "is out of all range": { findings: ["impossible-position", "unsafe-position"], stuck: "seen" },
  "is inside another player": { findings: ["overlapping-players", "under-vehicle", "unsafe-position"], stuck: "seen" },
  "is in or under a vehicle": { findings: ["under-vehicle", "overlapping-players", "unsafe-position"], stuck: "seen" },
  "has no pawn": { findings: ["missing-pawn", "unavailable"], stuck: "seen" },
  "is inside a wall": { findings: ["unsafe-position"], stuck: "unseen" },
  "controls nothing": { findings: ["unavailable"], stuck: "unseen" },
  "was refused an exit": { findings: ["exit-blocked"], stuck: "unseen" },
  "is a ghost in a seat": { findings: ["ghost-occupant"] },
  "holds both seats": { findings: ["both-seats"] },
  "is unconscious in a seat": { findings: ["incapacitated-occupant"] },
  "shares a vehicle across servers": { findings: ["duplicate-vehicle"] },
  "is off the seat": { findings: ["off-seat"] },
  "has no right to the seat": { findings: ["access-lapsed"] },
} satisfies Record<string, FaultKind>;
export type Fault = keyof typeof FAULTS;

/** `other` is the second game server of the fleet. */
export function faultsOf(stage: Stage, who: Character, other: Stage): Fault[] {
  const { world } = stage;
  const faults: Fault[] = [];
  const isPassing = stage.passing.has(who.id);
  if (!who.pawn && who.connected && !isPassing) faults.push("has no pawn");
  if (who.pawn && who.possession.state === "Unavailable") faults.push("controls nothing");

  const sits = attachmentOf(who);
  const seats = world.seatsOf(who);
  if (seats.some(({ vehicle }) => vehicle !== sits?.vehicle)) faults.push("is a ghost in a seat");
  if (!sits) return who.pawn ? [...faults, ...faultsOnFoot(stage, who)] : faults;

  const vehicle = world.vehicles.get(sits.vehicle)!;
  if (seats.filter((held) => held.vehicle === vehicle.id).length > 1) faults.push("holds both seats");
  if (who.condition !== "conscious" && !isPassing) faults.push("is unconscious in a seat");
  if (who.possession.exitRefusal && !vehicle.suspended) faults.push("was refused an exit");
  if (distance(sits.offset, seatOffset(vehicle.offsets, sits.seat)) > 8) faults.push("is off the seat");
  if (!mayTake(who.id, vehicle, sits.seat)) faults.push("has no right to the seat");
  if (vehicle.id === SHARED_VEHICLE && other.world.occupantsOf(other.world.vehicles.get(vehicle.id)!).length > 0)
    faults.push("shares a vehicle across servers");
  return faults;
}

function faultsOnFoot({ world }: Stage, who: Character): Fault[] {
  const feet = world.positionOf(who)!;
  if (feet[2] < -1e6) return ["is out of all range"];
  if (feet[2] < -PLAYER.stepHeight) return ["falls for ever"];
  if (!hullObstruction(world.scene, feet, who.id)) return [];
  const hull = who.pawn!.place as Hull;
  const inside = world.scene.around(hull, hull).filter((it) => hullDepth(it, feet) > TOUCH);
  if (inside.some(({ kind }) => kind === "pawn")) return ["is inside another player"];
  return [inside.some(({ kind }) => kind === "vehicle") ? "is in or under a vehicle" : "is inside a wall"];
}
