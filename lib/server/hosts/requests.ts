// Every write of a game server passes through here: once for its request id, in its epoch, and in its character's name.
import { ORPCError } from "@orpc/server";
import type { Receipt } from "@/lib/api/contract/base";
import type { HostRequest, UploadReceipt } from "@/lib/api/contract/host-writes";
import {
  write,
  type Actor,
  type Change,
  type Entry,
  type Unchanged,
  type Writer,
} from "@/lib/server/core/changes/write";
import type { Tx, WriteTx } from "@/lib/server/core/database/database";
import { computed, selectOne } from "@/lib/server/core/database/select";
import { sql } from "@/lib/server/core/database/sql";
import { conflict } from "@/lib/server/core/errors";

export type Note = UploadReceipt["notes"][number];

interface Request extends HostRequest {
  /** Stored in the hash of the terms, so none is ever renamed. */
  kind: string;
  /** What a repeat must say again, besides its kind and its acting character. */
  terms: object;
  /** Filled while the change is made. A repeat gets them again, since the first answer may have been lost. */
  notes?: Note[];
  /** Runs under the lock even if the record does not change, but not for a repeat. */
  alongside?: (tx: Tx, hostId: string) => Promise<void>;
}

/** The request whose terms are all the other fields of an input. */
export function requestOf(kind: string, { requestId, byCharacterId, epoch, ...terms }: HostRequest): Request {
  return { kind, requestId, byCharacterId, epoch, terms };
}

/** `writer.caller` is the game server. */
export async function writeOnce(
  writer: Writer,
  request: Request,
  mutate: (change: Change) => Promise<Entry | Unchanged>,
): Promise<Receipt & { notes: Note[] }> {
  const { requestId, byCharacterId, epoch, notes = [] } = request;
  const hostId = writer.caller.id!;
  let earlierNotes: Note[] | undefined;

  // Also a request that changed nothing is remembered, or a late repeat of it could change something.
  async function remember(tx: WriteTx, change: number | null): Promise<void> {
    if (earlierNotes) return;
    await request.alongside?.(tx, hostId);
    if (!requestId) return;
    const termsHash = await hashOfTerms(tx, request);
    await tx.hostRequest.createMany({ data: { hostId, requestId, termsHash, change, notes, createdAt: new Date() } });
  }

  const receipt = await write({ ...writer, beforeCommit: remember }, async (change) => {
    const { tx } = change;
    if (epoch) await checkEpoch(tx, epoch);
    const earlier = requestId && (await tx.hostRequest.findFirst({ where: { hostId, requestId } }));
    if (earlier) {
      await checkIsRepeat(tx, request, earlier);
      earlierNotes = earlier.notes as Note[];
      return { unchanged: `This ${nounOf(request)} was recorded already.` };
    }
    if (byCharacterId) change.actor = await actingCharacter(tx, writer.caller, byCharacterId);
    return mutate(change);
  });
  return { ...receipt, notes: earlierNotes ?? notes };
}

const nounOf = ({ kind }: Request): string => (kind === "sale" ? "sale" : "request");

async function checkEpoch(tx: Tx, epoch: string): Promise<void> {
  if (await tx.changeCounter.findFirst({ where: { epoch } })) return;
  const message =
    "Motorpool was restored from a backup, or has begun a new season. Fetch /host/state before you write.";
  throw new ORPCError("EPOCH_CHANGED", { status: 412, message });
}

/** As jsonb, so that the order of fields does not count, and null is the same as left out. */
async function hashOfTerms(tx: Tx, { kind, byCharacterId, terms }: Request): Promise<string> {
  const json = JSON.stringify({ kind, byCharacterId, terms });
  const hash = computed<string>(
    sql`encode(sha256(convert_to(jsonb_strip_nulls(${json}::text::jsonb)::text, 'UTF8')), 'hex')`,
  );
  return (await selectOne(tx, { hash })).hash;
}

async function checkIsRepeat(
  tx: Tx,
  request: Request,
  earlier: { termsHash: string; change: number | null },
): Promise<void> {
  const noun = nounOf(request);
  if (earlier.termsHash !== (await hashOfTerms(tx, request)))
    throw conflict(`The id “${request.requestId}” was used for another ${noun}.`, `${noun}Id`);
  // A game takes the buyer's money on a 200.
  const undo =
    noun === "sale" && earlier.change && (await tx.auditEntry.findUnique({ where: { undoes: earlier.change } }));
  if (undo) throw conflict(`This sale was recorded, and ${undo.actorName} has undone it.`, "saleId");
}

/** One whom the fleet lacks is shown by id: an officer who was never uploaded has still impounded the car. */
async function actingCharacter(tx: Tx, host: Actor, characterId: string): Promise<Actor> {
  const character = await tx.character.findUnique({ where: { id: characterId } });
  return { id: host.id, name: `${character?.name ?? characterId} on ${host.name}`, characterId };
}
