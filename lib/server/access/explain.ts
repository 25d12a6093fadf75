import { decide, type AccessFacts, type Decision, type GrantFact } from "@/lib/access/decide";
import type { Level } from "@/lib/access/levels";
import { describeBasis, describeDecision, describeNearMiss, timeIn, type Wording } from "@/lib/access/sentences";
import type { Explanation } from "@/lib/api/contract/access";
import type { Named, VehicleRef } from "@/lib/api/contract/refs";
import type { Tx } from "@/lib/server/database/database";
import { raw, type Sql } from "@/lib/server/database/sql";
import { notFound } from "@/lib/server/errors";
import { named, vehicleRef } from "@/lib/server/fleet/columns";
import { vehicleName } from "@/lib/server/fleet/wording";

export interface Question {
  characterId: string;
  vehicleId: string;
  level: Level;
  at?: string;
  zone?: string;
}

interface History extends AccessFacts {
  now: number;
  character: Named | null;
  vehicle: VehicleRef | null;
}

const ms = (column: string): Sql => raw(`floor(extract(epoch FROM ${column}) * 1000)::float8`);

/** One statement, so that it is one moment of the database. */
async function readHistory(tx: Tx, { characterId, vehicleId }: Question): Promise<History> {
  const [history] = await tx.$queryRaw<History[]>`
    SELECT ${ms("greatest(clock_timestamp(), counter.at)")} AS now,
      ${named("Character", "asked.character")} AS character, ${vehicleRef("asked.vehicle")} AS vehicle,
      (SELECT coalesce(json_agg(json_build_object('from', ${ms(`"startedAt"`)}, 'to', ${ms(`"endedAt"`)})), '[]')
       FROM "Ownership" WHERE "vehicleId" = asked.vehicle AND "characterId" = asked.character) AS ownerships,
      (SELECT coalesce(json_agg(json_build_object('from', ${ms(`"startedAt"`)}, 'to', ${ms(`"endedAt"`)}, 'groupId', "groupId")), '[]')
       FROM "Membership" WHERE "characterId" = asked.character) AS memberships,
      (SELECT coalesce(json_agg(json_build_object('from', ${ms(`"startedAt"`)}, 'to', ${ms(`"endedAt"`)}, 'id', g.id, 'level', level,
         'group', ${named("Group", `g."groupId"`)}, 'expiresAt', ${ms(`"expiresAt"`)}, 'givenBy', "givenBy", 'reason', reason,
         'ending', ending, 'endedBy', "endedBy") ORDER BY g.id), '[]')
       FROM "Grant" g WHERE "vehicleId" = asked.vehicle AND coalesce("characterId", asked.character) = asked.character) AS grants
    FROM "ChangeCounter" counter, (SELECT ${characterId}::text AS character, ${vehicleId}::text AS vehicle) asked`;
  return history!;
}

export async function explainAccess(tx: Tx, question: Question): Promise<Explanation> {
  const history = await readHistory(tx, question);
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
    time: timeIn(zone),
  };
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
      type: miss.type,
      sentence: describeNearMiss(miss, words),
      ...evidenceOf(miss),
    })),
    mends: mendsFor(decide(history, level, now), level, now),
  };
}

function evidenceOf({ grant }: { type: string; grant?: GrantFact }): { grantId: number | null; group: Named | null } {
  return { grantId: grant?.id ?? null, group: grant?.group ?? null };
}

function mendsFor({ allowed, nearMisses }: Decision, level: Level, now: number): Explanation["mends"] {
  if (allowed) return [];
  const groups = new Map<string, Named>();
  for (const miss of nearMisses) {
    if (miss.type !== "not-member" && miss.type !== "left-group") continue;
    const { group, to, expiresAt } = miss.grant;
    if (to === null && (expiresAt ?? Infinity) > now) groups.set(group!.id, group!);
  }
  return [{ type: "grant", level }, ...[...groups.values()].map((group) => ({ type: "join" as const, group }))];
}
