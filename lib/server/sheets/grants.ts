import type { Level } from "@/lib/access/levels";
import { reasonSchema } from "@/lib/api/contract/base";
import { BadCell, readLevel } from "@/lib/formats/csv/cells";
import { readEnd } from "@/lib/formats/csv/read-end";
import type { Cells } from "@/lib/formats/csv/read-sheet";
import { readIntervals, type Interval } from "@/lib/server/fleet/previews/effect";
import { asText, columnsOf, iso, isTrue, pick, select } from "@/lib/server/core/database/select";
import { sql, table } from "@/lib/server/core/database/sql";
import {
  giveGrants,
  GRANT_IN_FORCE,
  GRANT_KEY_COLUMNS,
  sameGrant,
  startGrants,
  type GrantKey,
  type NewGrant,
} from "@/lib/server/fleet/intervals";
import { openDirectory, type Found } from "./directory";
import { allGood, checked, compare, type Importer, type Meaning, type PlannedRow } from "./importer";
import { slices } from "./slices";

const g = columnsOf("Grant", "g");
const OPEN_GRANT = {
  ...pick(g, "id", "vehicleId", "characterId", "groupId", "reason"),
  level: asText(g.level),
  expiresAt: iso(g.expiresAt),
  inForce: isTrue(GRANT_IN_FORCE),
};

type KeyCells = {
  vehicle: Found | BadCell;
  character: Found | BadCell | null;
  group: Found | BadCell | null;
  level: Level | BadCell;
};

type GoodRow = { [Name in keyof KeyCells]: Exclude<KeyCells[Name], BadCell> } & {
  expires: string | null;
  reason: string;
};

const keyOf = ({ vehicleId, characterId, groupId, level }: GrantKey): string =>
  [vehicleId, characterId, groupId, level].join("\n");

const endOf = (expiresAt: string | null): number => (expiresAt === null ? Infinity : Date.parse(expiresAt));

interface Planned {
  grant: NewGrant;
  /** Whether its like is open, in force or expired. */
  replaces: boolean;
  /** The grant in force that it replaces. */
  oldId?: number;
}

export const grantImporter: Importer<"grants", Planned> = {
  async prepare(tx, rows, options) {
    const findVehicle = await openDirectory(
      tx,
      "vehicle",
      rows.map(({ vehicle }) => vehicle),
      options.knownBy.vehicle,
    );
    const findCharacter = await openDirectory(
      tx,
      "character",
      rows.map(({ character }) => character),
      options.knownBy.character,
    );
    const findGroup = await openDirectory(
      tx,
      "group",
      rows.map(({ group }) => group),
    );
    const readKey = ({ vehicle = "", character = "", group, level = "" }: Cells<"grants">): KeyCells => ({
      vehicle: findVehicle(vehicle),
      character: !group
        ? findCharacter(character)
        : character
          ? new BadCell("A grant goes to a character or to a group. Empty one of the two cells.")
          : null,
      group: group ? findGroup(group) : null,
      level: readLevel(level),
    });

    const keyCells: KeyCells[] = [];
    const keys: GrantKey[] = [];
    for await (const slice of slices(rows)) {
      const read = slice.map(readKey);
      keyCells.push(...read);
      for (const { vehicle, character, group, level } of read.filter(allGood))
        keys.push({ vehicleId: vehicle.id, characterId: character?.id, groupId: group?.id, level });
    }
    const open = await select(
      tx,
      OPEN_GRANT,
      sql`FROM ${table(keys, GRANT_KEY_COLUMNS)} JOIN "Grant" g ON ${sameGrant("g", "given")} WHERE g."endedAt" IS NULL`,
    );
    const known = new Map(open.map((grant) => [keyOf(grant), grant]));
    const impounds = await tx.impound.findMany({ where: { endedAt: null }, select: { vehicleId: true } });
    const impounded = new Set(impounds.map(({ vehicleId }) => vehicleId));
    // Time zones and validation are slow, and a sheet has few different dates and reasons.
    const ends = new Map<string, ReturnType<typeof readEnd>>();
    const reasons = new Map<string, string | BadCell>();

    return (cells, index) => {
      const { expires = "", reason = "" } = cells;
      if (!ends.has(expires)) ends.set(expires, readEnd(expires, options));
      if (!reasons.has(reason)) reasons.set(reason, checked(reasonSchema, reason.replace(/\s*[\r\n\t]\s*/g, " ")));
      const { vehicle, character, group, level } = keyCells[index]!;
      const read = {
        vehicle,
        character,
        group,
        level,
        expires: ends.get(expires) ?? null,
        reason: reasons.get(reason)!,
      };
      return allGood(read) ? planGrant(cells, read) : { bad: read };
    };

    function planGrant(cells: Cells<"grants">, read: GoodRow): PlannedRow<Planned> {
      const { vehicle, character, group, level } = read;
      const grant: NewGrant = {
        vehicleId: vehicle.id,
        characterId: character?.id,
        groupId: group?.id,
        level,
        expiresAt: read.expires,
        reason: read.reason,
      };
      const key = keyOf(grant);
      const like = known.get(key);
      const old = like?.inForce ? like : undefined;
      // A column that the sheet lacks leaves a grant as it is.
      if (old && cells.expires === undefined) grant.expiresAt = old.expiresAt;
      if (old && cells.reason === undefined) grant.reason = old.reason;
      const { expiresAt: expires, reason } = grant;
      const item = { grant, replaces: like !== undefined, oldId: old?.id };
      const meaning: Meaning = group
        ? { vehicle: vehicle.name, character: null, group: group.name, level, expires, reason }
        : { vehicle: vehicle.name, character: character!.id, level, expires, reason };
      if (expires && Date.parse(expires) <= options.now.getTime()) {
        const note = `Its end has passed, so it is not given${old ? ", and the grant in force stays" : ""}.`;
        return {
          key: key + expires,
          item,
          meaning,
          action: "skip",
          note,
          warning: "Not given, because the end has passed",
        };
      }
      if (impounded.has(vehicle.id) && (!old || endOf(expires) > endOf(old.expiresAt))) {
        const note = `${vehicle.name} is impounded, and cannot be lent until it is released.`;
        return { key, item, meaning, action: "skip", note, warning: "Not given, because the vehicle is impounded" };
      }
      const { action, note, before } = compare(
        meaning,
        old && { ...meaning, expires: old.expiresAt, reason: old.reason },
      );
      return { key, item, meaning, action, note, before };
    }
  },
  async effect(tx, now, items) {
    const replacing = items.filter(({ oldId }) => oldId !== undefined);
    const vehicleIds = new Set(replacing.map(({ grant }) => grant.vehicleId));
    return {
      ended: await readIntervals(tx, now, { grant: sql`id = ANY(${replacing.map(({ oldId }) => oldId)}::int[])` }),
      started: items
        .filter(({ grant }) => vehicleIds.has(grant.vehicleId))
        .map(({ grant: { vehicleId, characterId = null, groupId = null, level, expiresAt } }): Interval => {
          return { type: "grant", vehicleId, characterId, groupId, level, expiresAt };
        }),
    };
  },
  async apply(change, items) {
    await giveGrants(
      change,
      items.filter(({ replaces }) => replaces).map(({ grant }) => grant),
    );
    await startGrants(
      change,
      items.filter(({ replaces }) => !replaces).map(({ grant }) => grant),
    );
  },
  tables: ["Grant"],
};
