import { idSchema, nameSchema } from "@/lib/api/contract/base";
import { BadCell, readSteamId, roundedNumber } from "@/lib/formats/csv/cells";
import { texts } from "@/lib/server/database/sql";
import { saveCharacters, type CharacterRow } from "@/lib/server/fleet/rows";
import { allGood, checked, compare, type Importer } from "./importer";

type Known = Omit<CharacterRow, "demo"> & { removed: boolean };

export const characterImporter: Importer<"characters", CharacterRow> = {
  async prepare(tx, rows) {
    const found = await tx.$queryRaw<Known[]>`
      SELECT id, name, "steamId", "removedAt" IS NOT NULL AS removed FROM "Character"
      WHERE id IN (SELECT unnest(${texts(rows.map(({ id = "" }) => id))}))`;
    const known = new Map(found.map((character) => [character.id, character]));

    return (cells) => {
      const old = known.get(cells.id!);
      const read = {
        id: old?.removed
          ? new BadCell(`${old.name} has this id and was removed. Restore the character first.`)
          : (roundedNumber(cells.id!) ?? checked(idSchema, cells.id)),
        name: checked(nameSchema, cells.name),
        steamId: cells.steamId === undefined ? (old?.steamId ?? null) : readSteamId(cells.steamId),
      };
      if (!allGood(read)) return { bad: read };
      return {
        key: read.id,
        item: read,
        ...compare(read, old && { id: old.id, name: old.name, steamId: old.steamId }),
      };
    };
  },
  apply: saveCharacters,
  tables: ["Character"],
  undoable: false,
};
