import { randomUUID } from "node:crypto";
import type { ParsedInputs } from "@/lib/api/contract";
import type { Page } from "@/lib/api/contract/base";
import type { Group } from "@/lib/api/contract/groups";
import { endedBy, startedBy } from "./undo/intervals-of";
import { checkVersion, describeName } from "@/lib/server/core/changes/versions";
import { write, type Change, type Entry, type Unchanged, type Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { readPage } from "@/lib/server/core/database/keyset";
import { matchesSearch } from "@/lib/server/core/database/search";
import { columnsOf, count, pick, select } from "@/lib/server/core/database/select";
import { all, sql, texts } from "@/lib/server/core/database/sql";
import { archivable, isRemoved } from "./columns";
import { nameGroup } from "./group-names";
import { endMemberships, GRANT_IN_FORCE, joinGroup } from "./intervals";
import { requireCharacter, requireGroup } from "./lookup";
import { ownedCountColumn } from "./owners";
import { counted } from "./wording";

const p = columnsOf("Group", "p");

const COLUMNS = {
  ...pick(p, "id", "name"),
  ...archivable(p),
  memberCount: count(sql`FROM "Membership" WHERE "groupId" = ${p.id} AND "endedAt" IS NULL`),
  vehiclesOwned: ownedCountColumn(p.id, "groupId"),
  grantCount: count(sql`FROM "Grant" g WHERE g."groupId" = ${p.id} AND ${GRANT_IN_FORCE}`),
};

export function listGroups(tx: Tx, input: ParsedInputs["groups"]["list"]): Promise<Page<Group>> {
  return readPage(tx, {
    ...input,
    select: COLUMNS,
    from: sql`"Group" p`,
    where: all(isRemoved(p, input.removed), matchesSearch(p.search, input.search)),
    sort: [
      ["p.search", "text"],
      ["p.id", "text"],
    ],
  });
}

export async function readGroup(tx: Tx, id: string): Promise<Group> {
  const [group] = await select(tx, COLUMNS, sql`FROM "Group" p WHERE ${p.id} = ${id}`);
  if (!group) await requireGroup(tx, id);
  return group!;
}

export async function createGroup(writer: Writer, { name }: ParsedInputs["groups"]["create"]): Promise<Group> {
  const id = randomUUID();
  await write(writer, (change) => nameGroup(change, null, { id, name }));
  return readGroup(writer.store.db, id);
}

export async function updateGroup(
  writer: Writer,
  { id, name, version }: ParsedInputs["groups"]["update"],
): Promise<Group> {
  await write(writer, async (change) => {
    const { tx } = change;
    const old = await requireGroup(tx, id);
    await checkVersion(tx, "Group", {
      version,
      row: old,
      wanted: { name },
      read: () => readGroup(tx, id),
      describe: describeName,
    });
    return nameGroup(change, old, { id, name });
  });
  return readGroup(writer.store.db, id);
}

/** One member by name, and several by number. */
async function membersText(tx: Tx, characterIds: string[], changed: number): Promise<string> {
  return characterIds.length === 1
    ? (await requireCharacter(tx, characterIds[0]!)).name
    : counted(changed, "character");
}

export async function removeMembers(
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

export async function addMembers(
  change: Change,
  { id, characterIds, reason }: ParsedInputs["groups"]["addMembers"],
): Promise<Entry | Unchanged> {
  const { tx } = change;
  const { name } = await requireGroup(tx, id);
  const present = await tx.character.findMany({
    where: { id: { in: characterIds }, removedAt: null },
    select: { id: true },
  });
  const presentIds = new Set(present.map((character) => character.id));
  const absentId = characterIds.find((characterId) => !presentIds.has(characterId));
  if (absentId !== undefined) await requireCharacter(tx, absentId, { field: "characterIds" });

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
}
