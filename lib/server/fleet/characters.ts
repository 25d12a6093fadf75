import type { Character, CharacterFilter } from "@/lib/api/contract/characters";
import { applying, previewing } from "./previews/preview";
import { checkVersion, describeName } from "@/lib/server/core/changes/versions";
import { write } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { readPage, type RowFilter } from "@/lib/server/core/database/keyset";
import { rowsMatching } from "@/lib/server/core/database/search";
import { all, sql } from "@/lib/server/core/database/sql";
import { conflict } from "@/lib/server/core/errors";
import { routes } from "@/lib/server/http/context";
import { archivable, isRemoved } from "./columns";
import { holdsItsId } from "./held-ids";
import { requireCharacter } from "./lookup";
import { removeCharacter, revokeEverything } from "./removals";
import { restoreCharacter } from "./restore";
import { saveCharacters, type CharacterRow } from "./rows";

const COLUMNS = sql`c.id, c.name, c."steamId", ${archivable("c")},
  (SELECT count(*)::int FROM "Ownership" WHERE "characterId" = c.id AND "endedAt" IS NULL) AS "vehiclesOwned",
  (SELECT coalesce(json_agg(json_build_object('id', joined.id, 'name', joined.name) ORDER BY joined.search), '[]')
   FROM "Membership" m JOIN "Group" joined ON joined.id = m."groupId" WHERE m."characterId" = c.id AND m."endedAt" IS NULL) AS groups`;

const SORTS = { name: ["c.search", "text"], added: [`c."createdAt"`, "timestamptz"] } as const;

export function characterRows({ search, groupId, removed }: CharacterFilter): RowFilter {
  return {
    from: sql`"Character" c`,
    where: all(
      isRemoved("c", removed),
      groupId &&
        sql`c.id IN (SELECT "characterId" FROM "Membership" WHERE "groupId" = ${groupId} AND "endedAt" IS NULL)`,
    ),
    anyOf: search ? [rowsMatching("Character", "c", search)] : [],
  };
}

async function readCharacter(tx: Tx, id: string): Promise<Character> {
  const [character] = await tx.$queryRaw<Character[]>`SELECT ${COLUMNS} FROM "Character" c WHERE c.id = ${id}`;
  if (!character) await requireCharacter(tx, id);
  return character!;
}

const recorded = ({ id, name, steamId }: CharacterRow): CharacterRow => ({ id, name, steamId });

export const characters = routes.characters.router({
  list: routes.characters.list.handler(({ input, context }) =>
    readPage<Character>(context.app.db, {
      ...input,
      ...characterRows(input),
      select: COLUMNS,
      sort: [SORTS[input.sort], ["c.id", "text"]],
    }),
  ),

  get: routes.characters.get.handler(({ input, context }) => readCharacter(context.app.db, input.id)),

  create: routes.characters.create.handler(async ({ input: { id, name, steamId = null }, context }) => {
    await write(context, async (change) => {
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
    return readCharacter(context.app.db, id);
  }),

  update: routes.characters.update.handler(async ({ input, context }) => {
    await write(context, async (change) => {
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
    return readCharacter(context.app.db, input.id);
  }),

  previewRemove: routes.characters.previewRemove.handler(previewing(removeCharacter)),
  remove: routes.characters.remove.handler(applying(removeCharacter)),

  previewRestore: routes.characters.previewRestore.handler(previewing(restoreCharacter)),
  restore: routes.characters.restore.handler(applying(restoreCharacter)),

  previewRevokeEverything: routes.characters.previewRevokeEverything.handler(previewing(revokeEverything)),
  revokeEverything: routes.characters.revokeEverything.handler(applying(revokeEverything)),
});
