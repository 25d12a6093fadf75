// How staff register and manage hosts.
import type { ParsedInputs } from "@/lib/api/contract";
import type { Receipt } from "@/lib/api/contract/base";
import type { Host, HostKey } from "@/lib/api/contract/hosts";
import { GIVEN_UP_AFTER_MS } from "@/lib/protocol/order";
import { fold } from "@/lib/formats/fold";
import { checkVersion, describeName } from "@/lib/server/core/changes/versions";
import { write, type Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import type { Host as HostRow } from "@/lib/server/core/database/generated/client";
import type { Desk } from "./desk/desk";
import { registeredHosts } from "./desk/registered-hosts";
import { conflict, notFound } from "@/lib/server/core/errors";
import { newKey } from "./keys";

const NO_KEY = { keyHash: null, keyHint: null };

async function requireOwnHost(tx: Tx, id: string): Promise<HostRow> {
  const host = await tx.host.findUnique({ where: { id, removedAt: null } });
  if (!host) throw notFound(`No game server has the id “${id}”.`);
  if (host.demo) throw conflict(`${host.name} belongs to the demo fleet, and goes when the demo data is removed.`);
  return host;
}

async function checkNameIsFree(tx: Tx, name: string, forId?: string): Promise<void> {
  const hosts = await tx.host.findMany({ where: { removedAt: null } });
  const holder = hosts.find((host) => host.id !== forId && fold(host.name) === fold(name));
  if (holder)
    throw conflict(
      `There is a game server called ${holder.name} already. Choose another name, or give it a new key.`,
      "name",
    );
}

/** `fetched` says whether a host has the given change, or else the latest one to the vehicle or the fleet. */
export async function listHosts(
  desk: Desk,
  { change, vehicleId }: { change?: number; vehicleId?: string },
): Promise<{ items: Host[] }> {
  // A full disk must not keep the page from showing.
  await desk.troubles.save().catch(() => {});
  const { epoch } = await desk.db.changeCounter.findFirstOrThrow();
  const latest = await desk.db.vehicleChange.aggregate({ where: { vehicleId }, _max: { change: true } });
  const wanted = change ?? latest._max.change ?? 0;
  const items = (await registeredHosts(desk)).map(({ row, ref, age, live }): Host => {
    const fetchedChange = row.fetchedEpoch === epoch ? row.fetchedChange : null;
    return {
      ...ref,
      version: row.version,
      demo: row.demo,
      readOnly: row.readOnly,
      keyHint: row.keyHint,
      createdAt: row.createdAt.toISOString(),
      age,
      supports: live?.header.supports ?? null,
      openFindings: live && age! <= GIVEN_UP_AFTER_MS ? live.shown.queue.length : 0,
      lastRefusal: row.refusedAt && { at: row.refusedAt.toISOString(), message: row.refusal! },
      lastNotes: row.notedAt && { at: row.notedAt.toISOString(), notes: row.notes as string[] },
      fetchedChange,
      fetched: fetchedChange !== null && fetchedChange >= wanted,
    };
  });
  return { items };
}

export async function createHost(
  writer: Writer,
  { name, readOnly }: ParsedInputs["hosts"]["create"],
): Promise<HostKey> {
  const { key, stored } = newKey();
  const id = crypto.randomUUID();
  await write(writer, async ({ tx }) => {
    await checkNameIsFree(tx, name);
    await tx.host.create({ data: { id, name, readOnly, ...stored } });
    const summary = `Registered the game server ${name}${readOnly ? ", limited to reading and reporting" : ""}.`;
    return { action: "host.create", subjectId: id, summary, after: { name, readOnly } };
  });
  return { id, name, key };
}

export function renameHost(
  writer: Writer,
  { id, name, version }: { id: string; name: string; version?: number },
): Promise<Receipt> {
  return write(writer, async ({ tx }) => {
    const old = await requireOwnHost(tx, id);
    await checkVersion(tx, "Host", {
      version,
      row: old,
      wanted: { name },
      read: () => ({ id, name: old.name, version: old.version }),
      describe: describeName,
    });
    if (old.name === name) return { unchanged: "Nothing changed." };
    await checkNameIsFree(tx, name, id);
    await tx.host.update({ where: { id }, data: { name } });
    const summary = `Renamed the game server ${old.name} to ${name}.`;
    return { action: "host.rename", subjectId: id, summary, before: { name: old.name }, after: { name } };
  });
}

export function setHostReadOnly(
  writer: Writer,
  { id, readOnly, reason }: ParsedInputs["hosts"]["setReadOnly"],
): Promise<Receipt> {
  return write(writer, async ({ tx }) => {
    const old = await requireOwnHost(tx, id);
    if (old.readOnly === readOnly) return { unchanged: "Nothing changed." };
    await tx.host.update({ where: { id }, data: { readOnly } });
    return {
      action: readOnly ? "host.limit" : "host.lift-limit",
      subjectId: id,
      summary: readOnly
        ? `Limited the game server ${old.name} to reading and reporting.`
        : `Let the game server ${old.name} change the fleet.`,
      reason,
      before: { readOnly: old.readOnly },
      after: { readOnly },
    };
  });
}

export async function replaceHostKey(writer: Writer, id: string): Promise<HostKey> {
  const { key, stored } = newKey();
  let name = "";
  await write(writer, async ({ tx }) => {
    ({ name } = await requireOwnHost(tx, id));
    await tx.host.update({ where: { id }, data: stored });
    return { action: "host.replace-key", subjectId: id, summary: `Gave the game server ${name} a new key.` };
  });
  return { id, name, key };
}

export function revokeHostKey(writer: Writer, id: string, reason?: string): Promise<Receipt> {
  return write(writer, async ({ tx }) => {
    const { name, keyHash } = await requireOwnHost(tx, id);
    if (!keyHash) return { unchanged: `The key of ${name} was revoked already.` };
    await tx.host.update({ where: { id }, data: NO_KEY });
    return { action: "host.revoke-key", subjectId: id, summary: `Revoked the key of the game server ${name}.`, reason };
  });
}

export function removeHost(writer: Writer, id: string, reason?: string): Promise<Receipt> {
  return write(writer, async ({ tx, at }) => {
    const { name } = await requireOwnHost(tx, id);
    await tx.host.update({ where: { id }, data: { ...NO_KEY, removedAt: at } });
    return {
      action: "host.remove",
      subjectId: id,
      summary: `Removed the game server ${name}.`,
      reason,
      before: { name },
    };
  });
}
