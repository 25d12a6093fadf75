import type { FindingCause, FindingCode } from "@/lib/diagnosis/findings";
import { keyOf, SIGHTINGS_TO_RAISE } from "@/lib/diagnosis/queue";
import { SIMULATED_KEPT_FOR_DAYS } from "@/lib/diagnosis/retention";
import { Random } from "@/lib/sandbox/engine/random";
import type { Desk } from "@/lib/server/hosts/desk/desk";

const HOUR_MS = 3_600_000;
/** Nothing is so recent that it would be taken for news. */
const QUIET_HOURS = 3;

/** How many a day, and the seconds that one usually lasts. */
const FAULTS: [FindingCode, FindingCause | null, perDay: number, seconds: number][] = [
  ["unsafe-position", "overlapping", 14, 25],
  ["falling", "overturned", 8, 40],
  ["overlapping-players", null, 6, 15],
  ["unavailable", "no-pawn", 4, 150],
  ["under-vehicle", null, 3, 70],
  ["unlisted-occupant", null, 1, 400],
];

/** Gives the demo's simulated host a made-up past, unless it has one, so that the statistics have something to show. */
export async function addPastFindings({ db, findings }: Desk, hostId: string, now: number): Promise<void> {
  if (await db.findingRecord.findFirst({ where: { hostId } })) return;
  const own = { where: { demo: true, removedAt: null }, select: { id: true }, orderBy: { id: "asc" } } as const;
  const [characters, vehicles] = await Promise.all([db.character.findMany(own), db.vehicle.findMany(own)]);
  if (characters.length === 0 || vehicles.length === 0) return;

  const random = Random.seeded(1);
  const header = { bootId: "past", sequence: 0, simulated: true, supports: [], blindSpots: [] };
  for (let day = 0; day < SIMULATED_KEPT_FOR_DAYS; day++) {
    const busy = random.between(0.5, 1.5);
    for (const [code, cause, perDay, seconds] of FAULTS) {
      for (let count = Math.round(perDay * busy * random.between(0.6, 1.4)); count > 0; count--) {
        const since = Math.round(now - (QUIET_HOURS + 24 * (day + random.between(0, 1))) * HOUR_MS);
        const lasted = Math.round(1000 * seconds * 5 ** random.between(-1, 1));
        const who = random.pick(characters).id;
        const finding = { who, code, cause, vehicle: random.pick(vehicles).id, seat: null };
        const tracked = { ...finding, id: keyOf(finding), since, sightings: SIGHTINGS_TO_RAISE, agedOut: false };
        findings.record(hostId, header, [tracked], since + lasted);
      }
    }
  }
  await findings.save();
}
