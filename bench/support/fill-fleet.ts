import type { Db } from "@/lib/server/core/database/database";
import { unrestricted } from "@/lib/server/core/database/unrestricted";

const FIRST_NAMES =
  "ada bo cyrus dana eli fern gus hana ivo june kit lena milo nora omar pia quinn rosa sven tess".split(" ");
const LAST_NAMES =
  "marsh okafor lindqvist tanaka reyes novak whitlock iversen haddad brennan sato kowalski dubois adler moreau singh petrov larsen costa byrne vance holt ferreira".split(
    " ",
  );
const GRANTS_PER_VEHICLE = 10;
const GROUPS = 50;
const MODELS = 20;

export const characterId = (index: number): string => `c${index}`;
export const vehicleId = (index: number): string => `v${index}`;
/** A character who was given a grant on the vehicle. The one after was given none. */
export const granteeOf = (vehicle: number): number => vehicle * 7 + Math.floor(vehicle / 10);
export const nameOf = (index: number): string =>
  `${FIRST_NAMES[index % FIRST_NAMES.length]} ${LAST_NAMES[index % LAST_NAMES.length]}`;

/**
 * Fills an empty database by SQL: `size` characters, as many owned vehicles, and ten grants for each. Of the grants
 * a tenth is revoked, a tenth has expired, a fifth has an end to come, and one in a hundred goes to a group. A tenth has a
 * reason of its own.
 */
export async function fillFleet(db: Db, size: number): Promise<void> {
  const pick = (names: string[]): string => `('{${names.join(",")}}'::text[])[1 + n % ${names.length}]`;
  const each = (count: number): string => `generate_series(0, ${count - 1}::bigint) n`;
  const [since, change] = ["now() - interval '30 days'", "-1"];
  const statements = [
    `INSERT INTO "Character" (id, name, "steamId", search)
     SELECT id, initcap(name), steam, concat_ws(E'\\t', name, id, steam)
     FROM (SELECT 'c' || n AS id, ${pick(FIRST_NAMES)} || ' ' || ${pick(LAST_NAMES)} AS name,
                  (76561197960265728 + n * 7919)::text AS steam FROM ${each(size)}) made`,
    `INSERT INTO "VehicleModel" (id, name, search) SELECT 'm' || n, 'Model ' || n, 'model ' || n FROM ${each(MODELS)}`,
    `INSERT INTO "Group" (id, name, search) SELECT 'g' || n, 'Crew ' || n, 'crew ' || n FROM ${each(GROUPS)}`,
    `INSERT INTO "Vehicle" (id, plate, "modelId", search)
     SELECT 'v' || n, upper(plate), 'm' || n % ${MODELS}, plate || E'\\tv' || n
     FROM (SELECT n, translate(left(md5(n::text), 3), '0123456789', 'ghjkmnprst') || '-' || lpad(n::text, 6, '0') AS plate FROM ${each(size)}) made`,
    `INSERT INTO "Ownership" ("vehicleId", "characterId", since, "startedAt", "startedIn")
     SELECT 'v' || n, 'c' || n * 31 % ${size}, ${since}, ${since}, ${change} FROM ${each(size)}`,
    `INSERT INTO "Membership" ("groupId", "characterId", "startedAt", "startedIn")
     SELECT 'g' || n % ${GROUPS}, 'c' || n * 10, ${since}, ${change} FROM ${each(size / 10)}`,
    `INSERT INTO "Grant" ("vehicleId", "characterId", "groupId", level, "expiresAt", reason, "givenBy", "givenAt", "startedAt", "startedIn", "endedAt", "endedIn", "endedBy", ending)
     SELECT 'v' || vehicle,
       CASE WHEN NOT to_group THEN 'c' || (vehicle * 7 + vehicle / 10 + slot * 997) % ${size} END, CASE WHEN to_group THEN 'g' || vehicle / 10 % ${GROUPS} END,
       (enum_range(NULL::"Level"))[1 + n % 3],
       CASE WHEN slot = 1 THEN now() - (1 + n % 500) * interval '1 hour' WHEN slot IN (2, 3) THEN now() + (2 + n % 2000) * interval '1 hour' END,
       CASE WHEN slot = 4 THEN 'Ticket ' || vehicle ELSE 'Shift work' END,
       'Avery Quinn', ${since} - (${size * GRANTS_PER_VEHICLE} - n) * interval '1 second', ${since}, ${change},
       CASE WHEN slot = 0 THEN now() - interval '1 day' END, CASE WHEN slot = 0 THEN ${change} END,
       CASE WHEN slot = 0 THEN 'Avery Quinn' END, CASE WHEN slot = 0 THEN 'revoked'::"GrantEnding" END
     FROM (SELECT n, n % ${size} AS vehicle, (n / ${size} + n) % ${GRANTS_PER_VEHICLE} AS slot, n / ${size} = 9 AND n % 10 = 5 AS to_group
           FROM ${each(size * GRANTS_PER_VEHICLE)}) made`,
    `INSERT INTO "GrantReason" (reason, search) SELECT DISTINCT reason, lower(reason) FROM "Grant"`,
    "VACUUM ANALYZE",
  ];
  for (const statement of statements) await unrestricted(db).$executeRawUnsafe(statement);
}
