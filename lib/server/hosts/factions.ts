// The game's factions, as groups under the game's own ids.
import type { Outputs, ParsedInputs } from "@/lib/api/contract";
import { idSchema, type Receipt } from "@/lib/api/contract/base";
import type { Change, Entry, Unchanged, Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { invalid } from "@/lib/server/core/errors";
import { nameGroup } from "@/lib/server/fleet/group-names";
import { addMembers, removeMembers } from "@/lib/server/fleet/groups";
import { requireGroup } from "@/lib/server/fleet/lookup";
import { removeGroup } from "@/lib/server/fleet/removals";
import { intervalEntry } from "@/lib/server/fleet/undo/intervals-of";
import { DELETED } from "./game-events";
import { requestOf, writeOnce, type Note } from "./requests";
import { noteUnread } from "./upload-rows";
import { STAYS_REMOVED } from "./uploads";

type Inputs = ParsedInputs["host"];
type GroupReceipt = Outputs["host"]["saveGroup"];

interface Newcomer {
  id: string;
  hasLeft: boolean;
}

/** Those of these characters who are not in the group now. One whom the fleet lacks gets a note. */
async function newcomers(tx: Tx, groupId: string, ids: string[], notes: Note[]): Promise<Newcomer[]> {
  const characters = await tx.character.findMany({
    where: { id: { in: ids }, removedAt: null },
    select: { id: true, createdAt: true, memberships: { where: { groupId }, select: { endedAt: true } } },
  });
  const known = new Set(characters.map(({ id }) => id));
  for (const id of new Set(ids))
    if (!known.has(id)) notes.push({ id, message: "The fleet has no such character, so it did not join." });
  return characters
    .filter(({ memberships }) => memberships.every(({ endedAt }) => endedAt))
    .map(({ id, createdAt, memberships }) => ({
      id,
      hasLeft: memberships.some(({ endedAt }) => endedAt! > createdAt),
    }));
}

/** Several steps of one change, as one entry. */
async function together(change: Change, steps: (Entry | Unchanged)[]): Promise<Entry | Unchanged> {
  const entries = steps.filter((step) => "action" in step);
  const [first] = entries;
  if (!first) return { unchanged: "Nothing was new." };
  if (entries.length === 1) return first;
  const summary = entries.map((entry) => entry.summary).join(" ");
  const action = first.action === "group.create" ? first.action : "group.update";
  const undoable = entries.every((entry) => entry.undoable);
  const { before, after } = await intervalEntry(change, { action, summary });
  const whole = (...sides: Entry["before"][]): object | null =>
    sides.some(Boolean) ? Object.assign({}, ...sides) : null;
  return { ...first, action, summary, undoable, before: whole(first.before, before), after: whole(first.after, after) };
}

/** As an upload, it adds members and never brings back one who has left. */
export async function saveGroup(writer: Writer, input: Inputs["saveGroup"]): Promise<GroupReceipt> {
  const { id, name, members, requestId, byCharacterId, epoch, ...unread } = input;
  const notes: Note[] = [];
  noteUnread(id, unread, notes);
  const ids = (members ?? []).flatMap((member, index) => {
    const { data } = idSchema.safeParse(member);
    if (!data) notes.push({ id: "", message: `Member ${index + 1} was not taken. It is not a character’s id.` });
    return data ?? [];
  });

  const characterIds: string[] = [];
  const request = { kind: "group", requestId, byCharacterId, epoch, terms: { id, name, ids }, notes };
  const receipt = await writeOnce(writer, request, async (change) => {
    const old = await change.tx.group.findUnique({ where: { id } });
    if (old?.removedAt) {
      notes.push({ id, message: STAYS_REMOVED });
      return { unchanged: `The group ${old.name} was removed.` };
    }
    const naming = await nameGroup(change, old, { id, name });
    for (const { id, hasLeft } of await newcomers(change.tx, input.id, ids, notes)) {
      if (hasLeft) notes.push({ id, message: "They have left this group. Add them through /host/groups/ID/members." });
      else characterIds.push(id);
    }
    return together(change, [naming, await addMembers(change, { id, characterIds })]);
  });
  return { ...receipt, added: characterIds.length, updated: 0 };
}

export async function changeMembers(writer: Writer, input: Inputs["changeMembers"]): Promise<GroupReceipt> {
  const { id } = input;
  const [add, remove] = [input.add ?? [], input.remove ?? []];
  const both = add.find((characterId) => remove.includes(characterId));
  if (both) throw invalid({ remove: `“${both}” is listed both to add and to remove.` });

  const notes: Note[] = [];
  let characterIds: string[] = [];
  const receipt = await writeOnce(
    writer,
    { ...requestOf("members", input), terms: { id, add, remove }, notes },
    async (change) => {
      await requireGroup(change.tx, id);
      characterIds = (await newcomers(change.tx, id, add, notes)).map((character) => character.id);
      return together(change, [
        await addMembers(change, { id, characterIds }),
        await removeMembers(change, { id, characterIds: remove }),
      ]);
    },
  );
  return { ...receipt, added: characterIds.length, updated: 0 };
}

export function recordGroupDeleted(writer: Writer, input: Inputs["removeGroup"]): Promise<Receipt> {
  const { id } = input;
  return writeOnce(writer, requestOf("delete-group", input), async (change) => {
    const group = await change.tx.group.findUnique({ where: { id, removedAt: null } });
    if (!group) return { unchanged: `The fleet has no group with the id “${id}”.` };
    return removeGroup(change, { id, reason: DELETED });
  });
}
