import type { ParsedInputs } from "@/lib/api/contract";
import type { Page } from "@/lib/api/contract/base";
import type { Character, CharacterFilter } from "@/lib/api/contract/characters";
import { checkVersion, describeName } from "@/lib/server/core/changes/versions";
import { write, type Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { readPage, type RowFilter } from "@/lib/server/core/database/keyset";
import { rowsMatching } from "@/lib/server/core/database/search";
import { columnsOf, list, object, pick, select } from "@/lib/server/core/database/select";
import { all, sql } from "@/lib/server/core/database/sql";
import { conflict } from "@/lib/server/core/errors";
import { archivable, isRemoved } from "./columns";
import { holdsItsId } from "./held-ids";
import { requireCharacter } from "./lookup";
import { ownedCountColumn } from "./owners";
import { saveCharacters, type CharacterRow } from "./rows";

const c = columnsOf("Character", "c");

const COLUMNS = {
  ...pick(c, "id", "name", "steamId"),
  ...archivable(c),
  vehiclesOwned: ownedCountColumn(c.id),
  groups: list(
    object(pick(columnsOf("Group", "joined"), "id", "name")),
    sql`FROM "Membership" m JOIN "Group" joined ON joined.id = m."groupId"
      WHERE m."characterId" = ${c.id} AND m."endedAt" IS NULL ORDER BY joined.search`,
  ),
};

const SORTS = { name: ["c.search", "text"], added: [`c."createdAt"`, "timestamptz"] } as const;

export function characterRows({ search, groupId, removed }: CharacterFilter): RowFilter {
  return {
    from: sql`"Character" c`,
    where: all(
      isRemoved(c, removed),
      groupId &&
        sql`c.id IN (SELECT "characterId" FROM "Membership" WHERE "groupId" = ${groupId} AND "endedAt" IS NULL)`,
    ),
    anyOf: search ? [rowsMatching("Character", "c", search)] : [],
  };
}

export async function readCharacter(tx: Tx, id: string): Promise<Character> {
  const [character] = await select(tx, COLUMNS, sql`FROM "Character" c WHERE ${c.id} = ${id}`);
  if (!character) await requireCharacter(tx, id);
  return character!;
}

export function listCharacters(tx: Tx, input: ParsedInputs["characters"]["list"]): Promise<Page<Character>> {
  return readPage(tx, {
    ...input,
    ...characterRows(input),
    select: COLUMNS,
    sort: [SORTS[input.sort], ["c.id", "text"]],
  });
}

const recorded = ({ id, name, steamId }: CharacterRow): CharacterRow => ({ id, name, steamId });

export async function createCharacter(
  writer: Writer,
  { id, name, steamId = null }: ParsedInputs["characters"]["create"],
): Promise<Character> {
  await write(writer, async (change) => {
    const known = await change.tx.character.findUnique({ where: { id } });
    if (known && holdsItsId(known))
      throw conflict(
        `${known.name} has that id${known.removedAt ? " and was removed. Restore that character instead" : " already"}.`,
        "id",
      );
    const after = { id, name, steamId };
    await saveCharacters(change, [after]);
    return { action: "character.create", subjectId: id, summary: `Added the character ${name}.`, after };
  });
  return readCharacter(writer.store.db, id);
}

export async function updateCharacter(writer: Writer, input: ParsedInputs["characters"]["update"]): Promise<Character> {
  await write(writer, async (change) => {
    const row = await requireCharacter(change.tx, input.id);
    await checkVersion(change.tx, "Character", {
      version: input.version,
      row,
      wanted: input,
      read: () => readCharacter(change.tx, row.id),
      describe: (now) => ({
        ...describeName(now),
        steamId: now.steamId ? `changed the Steam ID to ${now.steamId}` : "cleared the Steam ID",
      }),
    });
    const before = recorded(row);
    const { name = before.name, steamId = before.steamId } = input;
    if (name === before.name && steamId === before.steamId) return { unchanged: "Nothing changed." };
    const after = { id: input.id, name, steamId };
    await saveCharacters(change, [after]);
    const summary = name === before.name ? `Changed the Steam ID of ${name}.` : `Renamed ${before.name} to ${name}.`;
    return { action: "character.update", subjectId: input.id, summary, before, after };
  });
  return readCharacter(writer.store.db, input.id);
}
