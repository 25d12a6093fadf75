// Those who wait for the game to give them a pawn or take them out of a seat, which is a fault only if it lasts.
import { attachedSeat, type Occupant } from "@/lib/protocol/occupants";
import type { ReportedSettings } from "@/lib/protocol/report";
import type { Finding, Unknown } from "../findings";
import type { Snapshot, Step } from "./step";

/** In seconds, for a host that states neither. The first is the longest that still reaches the queue in ten. */
const SPAWN_DURATION = 7;
export const JOIN_DURATION = 180;

export interface Wait {
  who: string;
  for: "first-pawn" | "pawn" | "recovery";
  since: number;
}

export function isIncapacitated({ character: { condition } }: Occupant): boolean {
  return condition === "dead" || condition === "unconscious";
}

export function followWaits(waits: Wait[], { before, after, now }: Step): Wait[] {
  const earlier = new Map(waits.map((wait) => [wait.who, wait]));
  const followed: Wait[] = [];
  for (const [who, occupant] of after.occupants) {
    const { connected, pawn } = occupant.character;
    const old = earlier.get(who);
    if (pawn && isIncapacitated(occupant) && attachedSeat(occupant)) {
      followed.push(old?.for === "recovery" ? old : { who, for: "recovery", since: now });
    } else if (!pawn && connected && !isIncapacitated(occupant)) {
      const hasJoined = !before.occupants.get(who)?.character.connected;
      followed.push(old && old.for !== "recovery" ? old : { who, for: hasJoined ? "first-pawn" : "pawn", since: now });
    }
  }
  return followed;
}

function statedDuration(wait: Wait, settings: ReportedSettings | undefined): number | undefined {
  return wait.for === "first-pawn" ? settings?.joinDuration : settings?.spawnDuration;
}

function isOverdue(wait: Wait, settings: ReportedSettings | undefined, now: number): boolean {
  const usual = wait.for === "first-pawn" ? JOIN_DURATION : SPAWN_DURATION;
  return now - wait.since >= (statedDuration(wait, settings) ?? usual);
}

/** Someone who is reported as Unavailable has that finding instead. */
export function waitFindings(waits: Wait[], { report, occupants }: Snapshot, now: number): Finding[] {
  return waits
    .filter((wait) => wait.for !== "recovery" && isOverdue(wait, report.settings, now))
    .filter(({ who }) => occupants.get(who)?.character.state !== "Unavailable")
    .map((wait) => {
      const cause = wait.for === "first-pawn" ? "never-spawned" : null;
      return { who: wait.who, code: "missing-pawn", vehicle: null, seat: null, cause };
    });
}

/** The findings that a report shows and that it is too early for. A host's own "Unavailable" waits only as long as the host says. */
export function prematureFindings(waits: Wait[], settings: ReportedSettings | undefined, now: number): Unknown[] {
  return waits
    .filter((wait) => !isOverdue(wait, settings, now))
    .filter((wait) => wait.for === "recovery" || statedDuration(wait, settings) !== undefined)
    .map((wait) => ({ who: wait.who, code: wait.for === "recovery" ? "incapacitated-occupant" : "unavailable" }));
}
