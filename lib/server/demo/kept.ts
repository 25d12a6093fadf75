// Which demo rows outlive the demo: those that staff edited, and those that they tied directly to their own.
import type { AuditAction } from "@/lib/api/audit-actions";
import type { Change } from "@/lib/server/core/changes/write";
import { coalesce, columnsOf, computed, select, type Expression } from "@/lib/server/core/database/select";
import { instant, raw, sql, texts, type Sql } from "@/lib/server/core/database/sql";

export const DEMO_TABLES = { Vehicle: "vehicle", Character: "character", Group: "group", VehicleModel: "model" };
export type DemoTable = keyof typeof DEMO_TABLES;

export interface Kept {
  table: DemoTable;
  name: string;
  why: string;
}

/** For the demo row `d`: why it stays, or null. */
type Rules = [DemoTable, Sql][];

export function nameIn(table: DemoTable, alias: string): Expression<string> {
  if (table !== "Vehicle") return columnsOf(table, alias).name;
  const { plate, id } = columnsOf(table, alias);
  return coalesce(plate, id);
}

/** Makes the rows that stay the community's own. */
export async function keepOwnRows({ tx, at }: Change): Promise<Kept[]> {
  const { _max } = await tx.auditEntry.aggregate({ where: { action: "demo.add" }, _max: { number: true } });
  const addedIn = _max.number ?? 0;
  const kept: Kept[] = [];
  // Each set of rules finds all its rows before any is kept, so that keeping does not spread from row to row.
  for (const rules of [editedByStaff(addedIn), tiedToOwnRows(addedIn, at), neededByOwnVehicles(at)]) {
    const found: (Kept & { id: string })[] = [];
    for (const [table, rule] of rules) {
      const rows = await select(
        tx,
        { id: columnsOf(table, "d").id, name: nameIn(table, "d"), why: computed<string | null>(sql`(${rule})`) },
        sql`FROM ${raw(`"${table}"`)} d WHERE demo AND "removedAt" IS NULL ORDER BY name`,
      );
      found.push(...rows.flatMap(({ why, ...row }) => (why === null ? [] : { ...row, table, why })));
    }
    for (const { table, id } of found)
      await tx.$executeRaw`UPDATE ${raw(`"${table}"`)} SET demo = false WHERE id = ${id}`;
    kept.push(...found);
  }
  return kept;
}

function editedByStaff(addedIn: number): Rules {
  const edited = (which: Sql, ...actions: AuditAction[]): Sql =>
    sql`SELECT 'it was edited' FROM "AuditEntry" e WHERE e.number > ${addedIn} AND e.action = ANY(${texts(actions)}) AND ${which}
      AND NOT EXISTS (SELECT FROM "AuditEntry" undoing WHERE undoing.undoes = e.number) LIMIT 1`;
  const ofVehicle = sql`e.number IN (SELECT change FROM "VehicleChange" WHERE "vehicleId" = d.id)`;
  const ofCharacter = sql`e.number IN (SELECT change FROM "CharacterChange" WHERE "characterId" = d.id)`;
  const ofSubject = sql`e."subjectId" = d.id`;
  return [
    ["Vehicle", edited(ofVehicle, "vehicle.update", "vehicle.override", "vehicle.upload", "sheet.import-vehicles")],
    ["Character", edited(ofCharacter, "character.update", "character.upload", "sheet.import-characters")],
    ["Group", edited(ofSubject, "group.update")],
    [
      "VehicleModel",
      sql`coalesce((${edited(ofSubject, "model.update", "model.publish")}),
        (SELECT 'a designer has a draft of it' FROM "LayoutDraft" WHERE "modelId" = d.id LIMIT 1))`,
    ],
  ];
}

const COLUMNS = { Vehicle: "vehicleId", Character: "characterId", Group: "groupId" } as const;
type Linked = keyof typeof COLUMNS;

const inForce = (at: Date): Sql => sql`"endedAt" IS NULL AND coalesce("expiresAt", 'infinity') > ${instant(at)}`;

/** The ties that came with the demo do not count. */
function tiedToOwnRows(addedIn: number, at: Date): Rules {
  const ties = sql`(
    SELECT "vehicleId", "characterId", "groupId", 'a grant' AS kind, "startedIn" FROM "Grant" WHERE ${inForce(at)}
    UNION ALL SELECT "vehicleId", "characterId", "groupId", 'ownership', "startedIn" FROM "Ownership" WHERE "endedAt" IS NULL
    UNION ALL SELECT NULL, "characterId", "groupId", 'membership', "startedIn" FROM "Membership" WHERE "endedAt" IS NULL)`;
  const tied = (table: Linked, other: Linked): Sql => sql`(
    SELECT min(tie.kind || ' ties it to ' || ${nameIn(other, "own")})
    FROM ${ties} tie JOIN ${raw(`"${other}"`)} own ON own.id = ${raw(`tie."${COLUMNS[other]}"`)} AND NOT own.demo
    WHERE ${raw(`tie."${COLUMNS[table]}"`)} = d.id AND tie."startedIn" > ${addedIn})`;
  return [
    ["Vehicle", sql`coalesce(${tied("Vehicle", "Character")}, ${tied("Vehicle", "Group")})`],
    ["Character", sql`coalesce(${tied("Character", "Vehicle")}, ${tied("Character", "Group")})`],
    ["Group", sql`coalesce(${tied("Group", "Vehicle")}, ${tied("Group", "Character")})`],
  ];
}

function neededByOwnVehicles(at: Date): Rules {
  const hasOwnKeys = sql`EXISTS (
    SELECT FROM "Grant" g WHERE g."vehicleId" = v.id AND ${inForce(at)}
      AND (g."characterId" IN (SELECT id FROM "Character" WHERE NOT demo) OR g."groupId" IN (SELECT id FROM "Group" WHERE NOT demo)))`;
  const ownsOne = (owner: "Character" | "Group"): Rules[number] => [
    owner,
    sql`SELECT 'the grants on ' || min(${nameIn("Vehicle", "v")}) || ' would end with its owner'
      FROM "Ownership" o JOIN "Vehicle" v ON v.id = o."vehicleId"
      WHERE ${raw(`o."${COLUMNS[owner]}"`)} = d.id AND o."endedAt" IS NULL AND NOT v.demo AND ${hasOwnKeys}`,
  ];
  return [
    ownsOne("Character"),
    ownsOne("Group"),
    [
      "VehicleModel",
      sql`SELECT 'it is the model of ' || min(${nameIn("Vehicle", "v")}) FROM "Vehicle" v WHERE v."modelId" = d.id AND NOT v.demo`,
    ],
  ];
}
