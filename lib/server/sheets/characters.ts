import { idSchema, nameSchema } from "@/lib/api/contract/base";
import { BadCell, readSteamId } from "@/lib/formats/csv/cells";
import { isRoundingOf } from "@/lib/formats/csv/rounding";
import { columnsOf, isTrue, pick, select, type RowOf } from "@/lib/server/core/database/select";
import { sql, texts } from "@/lib/server/core/database/sql";
import { HOLDS_ITS_ID } from "@/lib/server/fleet/held-ids";
import { saveCharacters, type CharacterRow } from "@/lib/server/fleet/rows";
import { allGood, checked, compare, type Importer } from "./importer";

const c = columnsOf("Character", "c");
const KNOWN = { ...pick(c, "id", "name", "steamId"), removed: isTrue(sql`${c.removedAt} IS NOT NULL`) };
type Known = RowOf<typeof KNOWN>;

export const characterImporter: Importer<"characters", CharacterRow> = {
  async prepare(tx, rows) {
    const found = await select(
      tx,
      KNOWN,
      sql`FROM "Character" c WHERE ${HOLDS_ITS_ID} AND id IN (SELECT unnest(${texts(rows.map(({ id = "" }) => id))}))`,
    );
    const known = new Map(found.map((character) => [character.id, character]));

    return (cells) => {
      const old = known.get(cells.id!);
      const read = {
        id: old?.removed
          ? new BadCell(`${old.name} has this id and was removed. Restore the character first.`)
          : checked(idSchema, cells.id),
        name: checked(nameSchema, cells.name),
        steamId: steamIdOf(cells.steamId, old),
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
};

function steamIdOf(cell: string | undefined, old: Known | undefined): string | null | BadCell {
  if (cell === undefined) return old?.steamId ?? null;
  const steamId = readSteamId(cell);
  if (typeof steamId !== "string" || !old?.steamId || !isRoundingOf(steamId, old.steamId)) return steamId;
  return new BadCell(
    `${steamId} is ${old.name}’s Steam ID, ${old.steamId}, as a spreadsheet has rounded it. Enter it again as text or, if it really has changed, edit the character.`,
  );
}
