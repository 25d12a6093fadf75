import { randomUUID } from "node:crypto";
import type { Group } from "@/lib/api/contract/groups";
import { endedBy, startedBy } from "./undo/intervals-of";
import { applying, previewing } from "./previews/preview";
import { checkVersion, describeName } from "@/lib/server/core/changes/versions";
import { write, type Change, type Entry, type Unchanged } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { readPage } from "@/lib/server/core/database/keyset";
import { matchesSearch, searchText } from "@/lib/server/core/database/search";
import { all, sql, texts } from "@/lib/server/core/database/sql";
import { conflict } from "@/lib/server/core/errors";
import { routes } from "@/lib/server/http/context";
import { archivable, isRemoved } from "./columns";
import { endMemberships, GRANT_IN_FORCE, joinGroup } from "./intervals";
import { requireCharacter, requireGroup } from "./lookup";
import { removeGroup } from "./removals";
import { restoreGroup } from "./restore";
import { counted } from "./wording";

const COLUMNS = sql`p.id, p.name, ${archivable("p")},
  (SELECT count(*)::int FROM "Membership" WHERE "groupId" = p.id AND "endedAt" IS NULL) AS "memberCount",
  (SELECT count(*)::int FROM "Grant" g WHERE g."groupId" = p.id AND ${GRANT_IN_FORCE}) AS "grantCount"`;

async function readGroup(tx: Tx, id: string): Promise<Group> {
  const [group] = await tx.$queryRaw<Group[]>`SELECT ${COLUMNS} FROM "Group" p WHERE p.id = ${id}`;
  if (!group) await requireGroup(tx, id);
  return group!;
}

async function checkNameIsFree(tx: Tx, name: string, forId: string): Promise<void> {
  const twin = await tx.group.findFirst({ where: { search: searchText(name), removedAt: null, id: { not: forId } } });
  if (twin) throw conflict(`There is a group called ${twin.name} already.`, "name");
}

/** One member by name, and several by number. */
async function membersText(tx: Tx, characterIds: string[], count: number): Promise<string> {
  return characterIds.length === 1 ? (await requireCharacter(tx, characterIds[0]!)).name : counted(count, "character");
}

async function removeMembers(
  change: Change,
  { id, characterIds, reason }: { id: string; characterIds: string[]; reason?: string },
): Promise<Entry | Unchanged> {
  const { name } = await requireGroup(change.tx, id);
  const left = await endMemberships(change, sql`m."groupId" = ${id} AND m."characterId" = ANY(${texts(characterIds)})`);
  if (left === 0) return { unchanged: `They are not in ${name}.` };
  const summary = `Took ${await membersText(change.tx, characterIds, left)} out of ${name}.`;
  return {
    action: "group.remove-members",
    subjectId: id,
    summary,
    reason,
    before: await endedBy(change),
    undoable: true,
  };
}

export const groups = routes.groups.router({
  list: routes.groups.list.handler(({ input, context }) =>
    readPage<Group>(context.app.db, {
      ...input,
      select: COLUMNS,
      from: sql`"Group" p`,
      where: all(isRemoved("p", input.removed), matchesSearch(sql`p.search`, input.search)),
      sort: [
        ["p.search", "text"],
        ["p.id", "text"],
      ],
    }),
  ),

  get: routes.groups.get.handler(({ input, context }) => readGroup(context.app.db, input.id)),

  create: routes.groups.create.handler(async ({ input: { name }, context }) => {
    const id = randomUUID();
    await write(context, async ({ tx }) => {
      await checkNameIsFree(tx, name, id);
      await tx.group.create({ data: { id, name, search: searchText(name) } });
      return { action: "group.create", subjectId: id, summary: `Added the group ${name}.`, after: { name } };
    });
    return readGroup(context.app.db, id);
  }),

  update: routes.groups.update.handler(async ({ input: { id, name, version }, context }) => {
    await write(context, async ({ tx }) => {
      const old = await requireGroup(tx, id);
      await checkVersion(tx, "Group", {
        version,
        row: old,
        wanted: { name },
        read: () => readGroup(tx, id),
        describe: describeName,
      });
      if (old.name === name) return { unchanged: "Nothing changed." };
      await checkNameIsFree(tx, name, id);
      await tx.group.update({ where: { id }, data: { name, search: searchText(name) } });
      return {
        action: "group.update",
        subjectId: id,
        summary: `Renamed the group ${old.name} to ${name}.`,
        before: { name: old.name },
        after: { name },
      };
    });
    return readGroup(context.app.db, id);
  }),

  previewRemove: routes.groups.previewRemove.handler(previewing(removeGroup)),
  remove: routes.groups.remove.handler(applying(removeGroup)),

  previewRestore: routes.groups.previewRestore.handler(previewing(restoreGroup)),
  restore: routes.groups.restore.handler(applying(restoreGroup)),

  addMembers: routes.groups.addMembers.handler(({ input: { id, characterIds, reason }, context }) =>
    write(context, async (change) => {
      const { tx } = change;
      const { name } = await requireGroup(tx, id);
      const [absent] = await tx.$queryRaw<{ id: string }[]>`
        SELECT unnest(${texts(characterIds)}) AS id EXCEPT SELECT id FROM "Character" WHERE id = ANY(${texts(characterIds)}) AND "removedAt" IS NULL`;
      if (absent) await requireCharacter(tx, absent.id, { field: "characterIds" });

      const joined = await joinGroup(change, id, characterIds);
      if (joined === 0) return { unchanged: `They are in ${name} already.` };
      const summary = `Added ${await membersText(tx, characterIds, joined)} to ${name}.`;
      return {
        action: "group.add-members",
        subjectId: id,
        summary,
        reason,
        after: await startedBy(change),
        undoable: true,
      };
    }),
  ),

  previewRemoveMembers: routes.groups.previewRemoveMembers.handler(previewing(removeMembers)),
  removeMembers: routes.groups.removeMembers.handler(applying(removeMembers)),
});
