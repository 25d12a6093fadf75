import type { Level } from "@/lib/access/levels";
import { reasonSchema } from "@/lib/api/contract/base";
import { BadCell, readLevel } from "@/lib/formats/csv/cells";
import { readEnd } from "@/lib/formats/csv/read-end";
import type { Cells } from "@/lib/formats/csv/read-sheet";
import { iso, table } from "@/lib/server/database/sql";
import {
  giveGrants,
  GRANT_IN_FORCE,
  GRANT_KEY_COLUMNS,
  sameGrant,
  type GrantKey,
  type NewGrant,
} from "@/lib/server/fleet/intervals";
import { openDirectory, type Found } from "./directory";
import { allGood, checked, compare, type Importer } from "./importer";

type KeyCells = {
  vehicle: Found | BadCell;
  character: Found | BadCell | null;
  group: Found | BadCell | null;
  level: Level | BadCell;
};

const keyOf = ({ vehicleId, characterId, groupId, level }: GrantKey): string =>
  [vehicleId, characterId, groupId, level].join("\n");

export const grantImporter: Importer<"grants", NewGrant> = {
  async prepare(tx, rows, options) {
    const findVehicle = await openDirectory(
      tx,
      "vehicle",
      rows.map(({ vehicle }) => vehicle),
    );
    const findCharacter = await openDirectory(
      tx,
      "character",
      rows.map(({ character }) => character),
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

    const keys = rows
      .map(readKey)
      .filter(allGood)
      .map(({ vehicle, character, group, level }) => ({
        vehicleId: vehicle.id,
        characterId: character?.id,
        groupId: group?.id,
        level,
      }));
    const inForce = await tx.$queryRaw<NewGrant[]>`
      SELECT g."vehicleId", g."characterId", g."groupId", g.level::text, ${iso(`g."expiresAt"`)} AS "expiresAt", g.reason
      FROM ${table(keys, GRANT_KEY_COLUMNS)} JOIN "Grant" g ON ${sameGrant("g", "given")} WHERE ${GRANT_IN_FORCE}`;
    const known = new Map(inForce.map((grant) => [keyOf(grant), grant]));
    // Time zones are slow, and a sheet has few different dates.
    const ends = new Map<string, ReturnType<typeof readEnd>>();

    return (cells) => {
      const { expires = "" } = cells;
      if (!ends.has(expires)) ends.set(expires, readEnd(expires, options));
      const read = {
        ...readKey(cells),
        expires: ends.get(expires) ?? null,
        reason: checked(reasonSchema, cells.reason?.replace(/\s*[\r\n\t]\s*/g, " ")),
      };
      if (!allGood(read)) return { bad: read };

      const { vehicle, character, group, level } = read;
      const grant: GrantKey = { vehicleId: vehicle.id, characterId: character?.id, groupId: group?.id, level };
      const key = keyOf(grant);
      const old = known.get(key);
      // A column that the sheet lacks leaves a grant as it is.
      const expiresAt = old && cells.expires === undefined ? old.expiresAt : read.expires;
      const reason = old && cells.reason === undefined ? old.reason : read.reason;
      const item = { ...grant, expiresAt, reason };
      const meaning = {
        vehicle: vehicle.name,
        character: character?.id ?? null,
        ...(group && { group: group.name }),
        level,
        expires: expiresAt,
        reason,
      };
      if (expiresAt && new Date(expiresAt) <= options.now) {
        const note = `Its end has passed, so it is not given${old ? ", and the grant in force stays" : ""}.`;
        return { key: key + expiresAt, item, meaning, action: "skip", note };
      }
      return { key, item, ...compare(meaning, old && { ...meaning, expires: old.expiresAt, reason: old.reason }) };
    };
  },
  apply: giveGrants,
  undoable: true,
};
