import type { Named } from "@/lib/api/contract/refs";
import type { Change, Entry, Unchanged } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { searchText } from "@/lib/server/core/database/search";
import { conflict } from "@/lib/server/core/errors";

async function checkNameIsFree(tx: Tx, name: string, forId: string): Promise<void> {
  const twin = await tx.group.findFirst({ where: { search: searchText(name), removedAt: null, id: { not: forId } } });
  if (twin) throw conflict(`There is a group called ${twin.name} already.`, "name");
}

/** Adds a group, or renames the one that has the id. */
export async function nameGroup({ tx }: Change, old: Named | null, { id, name }: Named): Promise<Entry | Unchanged> {
  if (old?.name === name) return { unchanged: "Nothing changed." };
  await checkNameIsFree(tx, name, id);
  const data = { name, search: searchText(name) };
  if (!old) {
    await tx.group.create({ data: { id, ...data } });
    return { action: "group.create", subjectId: id, summary: `Added the group ${name}.`, after: { name } };
  }
  await tx.group.update({ where: { id }, data });
  const summary = `Renamed the group ${old.name} to ${name}.`;
  return { action: "group.update", subjectId: id, summary, before: { name: old.name }, after: { name } };
}
