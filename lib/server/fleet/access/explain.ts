import { decide, removalsAt, type Decision, type GrantFact } from "@/lib/access/decide";
import type { Level } from "@/lib/access/levels";
import { may, type Role } from "@/lib/access/roles";
import { describeBasis, describeDecision, describeNearMiss, timeIn, type Wording } from "@/lib/access/sentences";
import type { Explanation } from "@/lib/api/contract/access";
import type { Named } from "@/lib/api/contract/refs";
import { requireThisSeason } from "@/lib/server/core/changes/season";
import type { Tx } from "@/lib/server/core/database/database";
import { notFound } from "@/lib/server/core/errors";
import { vehicleName } from "@/lib/server/fleet/wording";
import { readHistory } from "./history";

export interface Question {
  characterId: string;
  vehicleId: string;
  level: Level;
  at?: string;
  zone?: string;
}

const minuteOf = (time: number): number => Math.floor(time / 60_000);

/** The reasons for changes are the audit log's, so only those who may read it are told them. */
export async function explainAccess(tx: Tx, question: Question, roles: readonly Role[] = []): Promise<Explanation> {
  if (question.at)
    await requireThisSeason(tx, new Date(question.at), "That time lies in an earlier season, whose record is cleared.");
  const history = await readHistory(tx, question, may(roles, "inspect"));
  const { character, vehicle, now } = history;
  if (!character) throw notFound(`No character has the id “${question.characterId}”.`);
  if (!vehicle) throw notFound(`No vehicle has the id “${question.vehicleId}”.`);

  const { level, zone = "UTC" } = question;
  const at = question.at ? Date.parse(question.at) : now;
  const decision = decide(history, level, at);
  const { allowed, heldLevel, decidedBy, nearMisses } = decision;
  const words: Wording = {
    character: character.name,
    vehicle: vehicleName(vehicle),
    past: at < now,
    // Asked about 16:25, "began only on 16:25" would explain nothing.
    time: (time) => timeIn(zone, question.at && minuteOf(time) === minuteOf(at) ? "medium" : "short")(time),
  };
  const removed = removalsAt(history, now).map(({ of }) => of);
  const present = decide(history, level, now);
  const impounded = present.nearMisses.find((miss) => miss.type === "impounded");
  return {
    character,
    vehicle,
    level,
    at: new Date(at).toISOString(),
    allowed,
    heldLevel,
    sentence: describeDecision(decision, level, words),
    decidedBy: decidedBy && {
      type: decidedBy.type,
      sentence: describeBasis(decidedBy, words),
      ...evidenceOf(decidedBy),
    },
    nearMisses: nearMisses.map((miss) => ({
      type: miss.type === "out-of-fleet" ? "removed" : miss.type,
      sentence: describeNearMiss(miss, words),
      ...evidenceOf(miss),
    })),
    removed,
    impounded: impounded !== undefined,
    mendedByRelease: Boolean(impounded?.suspends),
    mends: removed.length > 0 || impounded ? [] : mendsFor(present, level, now),
  };
}

function evidenceOf({ grant, group }: { type: string; grant?: GrantFact; group?: Named | null }): {
  grantId: number | null;
  group: Named | null;
} {
  return { grantId: grant?.id ?? null, group: grant?.group ?? group ?? null };
}

function mendsFor({ allowed, nearMisses }: Decision, level: Level, now: number): Explanation["mends"] {
  if (allowed) return [];
  const groups = new Map<string, Named>();
  for (const miss of nearMisses) {
    if (miss.type === "left-owning-group" || miss.type === "not-in-owning-group") groups.set(miss.group.id, miss.group);
    if (miss.type !== "not-member" && miss.type !== "left-group") continue;
    const { group, to, expiresAt } = miss.grant;
    if (to === null && (expiresAt ?? Infinity) > now) groups.set(group!.id, group!);
  }
  return [{ type: "grant", level }, ...[...groups.values()].map((group) => ({ type: "join" as const, group }))];
}
