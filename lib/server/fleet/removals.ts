// Changes that only take away. Staff and game servers make them through the same functions.
import { endedBy } from "./undo/intervals-of";
import type { Change, Entry, Unchanged } from "@/lib/server/core/changes/write";
import { sql } from "@/lib/server/core/database/sql";
import { endGrants, endMemberships } from "./intervals";
import { requireCharacter, requireGroup, requireVehicle } from "./lookup";
import { removeCharacters, removeGroups, removeVehicles } from "./rows";
import { counted, vehicleName } from "./wording";

interface Subject {
  id: string;
  reason?: string;
}

async function undoableEntry(change: Change, { id, reason }: Subject, entry: Entry): Promise<Entry> {
  return { ...entry, subjectId: id, reason, before: { ...entry.before, ...(await endedBy(change)) }, undoable: true };
}

export async function removeVehicle(change: Change, subject: Subject): Promise<Entry | Unchanged> {
  const { id, plate, removedAt } = await requireVehicle(change.tx, subject.id, { orRemoved: true });
  const name = vehicleName({ id, plate });
  if (removedAt) return { unchanged: `${name} was removed already.` };
  await removeVehicles(change, [id]);
  const summary = `Removed the vehicle ${name}.`;
  return undoableEntry(change, subject, { action: "vehicle.remove", summary, before: { id, plate } });
}

export async function removeCharacter(change: Change, subject: Subject): Promise<Entry | Unchanged> {
  const { id, name, steamId, removedAt } = await requireCharacter(change.tx, subject.id, { orRemoved: true });
  if (removedAt) return { unchanged: `${name} was removed already.` };
  const others = await removeCharacters(change, [id]);
  const summary = `Removed the character ${name}${others > 0 ? `, ending ${counted(others, "grant")} that others held on their vehicles` : ""}.`;
  return undoableEntry(change, subject, { action: "character.remove", summary, before: { id, name, steamId } });
}

export async function removeGroup(change: Change, subject: Subject): Promise<Entry | Unchanged> {
  const { id, name, removedAt } = await requireGroup(change.tx, subject.id, { orRemoved: true });
  if (removedAt) return { unchanged: `${name} was removed already.` };
  const others = await removeGroups(change, [id]);
  return undoableEntry(change, subject, {
    action: "group.remove",
    summary: `Removed the group ${name}${others > 0 ? `, ending ${counted(others, "grant")} that others held on its vehicles` : ""}.`,
    before: { name },
  });
}

export async function changeLocks(change: Change, subject: Subject): Promise<Entry | Unchanged> {
  const name = vehicleName(await requireVehicle(change.tx, subject.id));
  const ended = await endGrants(change, sql`g."vehicleId" = ${subject.id}`, "revoked");
  if (ended === 0) return { unchanged: `${name} has no grants to revoke.` };
  const summary = `Changed the locks of ${name}, revoking ${counted(ended, "grant")}.`;
  return undoableEntry(change, subject, { action: "vehicle.change-locks", summary });
}

export async function revokeEverything(change: Change, subject: Subject): Promise<Entry | Unchanged> {
  const { id, name } = await requireCharacter(change.tx, subject.id);
  const grants = await endGrants(change, sql`g."characterId" = ${id}`, "revoked");
  const memberships = await endMemberships(change, sql`m."characterId" = ${id}`);
  if (grants + memberships === 0) return { unchanged: `${name} has no grants and is in no group.` };
  const summary = `Revoked everything of ${name}: ${counted(grants, "grant")} and ${counted(memberships, "group membership")}.`;
  return undoableEntry(change, subject, { action: "character.revoke-everything", summary });
}
