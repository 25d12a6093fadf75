import type { ParsedInputs } from "@/lib/api/contract";
import type { Receipt } from "@/lib/api/contract/base";
import type { ApiToken } from "@/lib/api/contract/staff";
import type { CallingWriter } from "@/lib/server/core/caller";
import { write, type Actor, type Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import type { ApiToken as TokenRow } from "@/lib/server/core/database/generated/client";
import { invalid, notFound } from "@/lib/server/core/errors";
import { hashSecret, newSecret } from "@/lib/server/core/secrets";
import { signedInUserId } from "./identify";

const HINT_LENGTH = 10;

function present({ id, name, roles, hint, readOnly, expiresAt, lastUsedAt, createdAt }: TokenRow): ApiToken {
  return {
    id,
    name,
    roles,
    hint,
    readOnly,
    expiresAt: expiresAt?.toISOString() ?? null,
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
    createdAt: createdAt.toISOString(),
  };
}

export async function listTokens(tx: Tx, caller: Actor): Promise<{ items: ApiToken[] }> {
  const rows = await tx.apiToken.findMany({ where: { userId: caller.id ?? "" }, orderBy: { createdAt: "desc" } });
  return { items: rows.map(present) };
}

export async function createToken(
  writer: CallingWriter,
  { name, readOnly, expiresAt, ...input }: ParsedInputs["tokens"]["create"],
): Promise<ApiToken & { token: string }> {
  const userId = signedInUserId(writer.caller);
  const held = writer.caller.roles;
  const roles = [...new Set(input.roles ?? held)];
  const beyond = roles.find((role) => !held.includes(role) && !held.includes("admin"));
  if (beyond) throw invalid({ roles: `You do not have the ${beyond} role, so your token cannot.` });
  if (expiresAt && new Date(expiresAt) <= new Date()) throw invalid({ expiresAt: "Choose a time in the future." });

  const token = newSecret("mpt_");
  const hash = hashSecret(token);
  await write(writer, async ({ tx }) => {
    const row = await tx.apiToken.create({
      data: { userId, name, roles, readOnly, expiresAt, hash, hint: token.slice(0, HINT_LENGTH) },
    });
    return {
      action: "token.create",
      subjectId: row.id,
      summary: `Made the ${readOnly ? "read-only " : ""}API token “${name}”.`,
      after: { name, roles, readOnly, expiresAt },
    };
  });
  return { ...present(await writer.store.db.apiToken.findUniqueOrThrow({ where: { hash } })), token };
}

export function revokeToken(writer: Writer, id: string): Promise<Receipt> {
  return write(writer, async ({ tx }) => {
    const row = await tx.apiToken.findUnique({ where: { id, userId: writer.caller.id ?? "" } });
    if (!row) throw notFound("You have no such token.");
    await tx.apiToken.delete({ where: { id } });
    return {
      action: "token.revoke",
      subjectId: id,
      summary: `Revoked the API token “${row.name}”.`,
      before: { name: row.name, roles: row.roles },
    };
  });
}
