import { isLetIn, isTwoStepRequired } from "@/lib/server/core/accounts";
import type { Caller } from "@/lib/server/core/caller";
import type { Db } from "@/lib/server/core/database/database";
import type { User } from "@/lib/server/core/database/generated/client";
import { forbidden } from "@/lib/server/core/errors";
import { hashSecret } from "@/lib/server/core/secrets";
import type { Auth } from "./auth";
import { hasTwoStep } from "./two-step/check";

interface Identities {
  db: Db;
  auth: Auth;
  commandToken: string;
}

const NOTE_USE_EVERY_MS = 60_000;

const COMMAND_LINE: Caller = { kind: "command", id: null, name: "Command line", roles: ["admin"] };

export function bearerOf(headers: Headers): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
}

/** A token that could make tokens or add a way in could outgrow its own roles. */
export function signedInUserId(caller: Caller): string {
  if (caller.kind !== "session") throw forbidden("This can be done only while signed in, not with a token.");
  return caller.id!;
}

/** Read from the database on every request, so that a change of roles takes effect at once. */
export async function identifyStaff(identities: Identities, headers: Headers): Promise<Caller | null> {
  const caller = await identify(identities, headers);
  const lacksTwoStep = caller?.id && (await mustSetUpTwoStep(identities.db, caller.id));
  return lacksTwoStep ? { ...caller, roles: [], mustSetUpTwoStep: true } : caller;
}

async function mustSetUpTwoStep(db: Db, userId: string): Promise<boolean> {
  return (await isTwoStepRequired(db)) && !(await hasTwoStep(db, userId));
}

async function identify({ db, auth, commandToken }: Identities, headers: Headers): Promise<Caller | null> {
  const bearer = bearerOf(headers);
  if (bearer)
    return hashSecret(bearer) === hashSecret(commandToken) ? COMMAND_LINE : identifyToken(db, hashSecret(bearer));
  if (!headers.has("cookie")) return null;

  const found = await auth.api.getSession({ headers }).catch(async (error: unknown) => {
    // better-auth hides why it failed. If the database is away, this says so.
    await db.$queryRaw`SELECT 1`;
    throw error;
  });
  if (!found || !isLetIn(found.user as User)) return null;
  const { id, name, roles } = found.user as User;
  const { id: sessionId, updatedAt } = found.session;
  await noteUse(updatedAt, (now) => db.session.updateMany({ where: { id: sessionId }, data: { updatedAt: now } }));
  return { kind: "session", id, name, roles, sessionId };
}

async function identifyToken(db: Db, hash: string): Promise<Caller | null> {
  const token = await db.apiToken.findUnique({ where: { hash }, include: { user: true } });
  if (!token || !isLetIn(token.user)) return null;
  if (token.expiresAt && token.expiresAt <= new Date()) return null;
  await noteUse(token.lastUsedAt, (lastUsedAt) => db.apiToken.updateMany({ where: { hash }, data: { lastUsedAt } }));
  const { id, name, roles: held } = token.user;
  const roles = token.roles.filter((role) => held.includes(role) || held.includes("admin"));
  return { kind: "token", id, name: `${name} (${token.name})`, roles, readOnly: token.readOnly };
}

/** Seldom, so that reading stays cheap. A failure is let pass, since a server with a full disk must still answer reads. */
async function noteUse(last: Date | null, save: (now: Date) => Promise<unknown>): Promise<void> {
  if (!last || Date.now() - last.getTime() >= NOTE_USE_EVERY_MS) await save(new Date()).catch(() => {});
}
