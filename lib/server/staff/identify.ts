import { isLetIn } from "@/lib/server/core/accounts";
import type { Caller } from "@/lib/server/core/caller";
import type { Db } from "@/lib/server/core/database/database";
import type { User } from "@/lib/server/core/database/generated/client";
import { hashSecret } from "@/lib/server/core/secrets";
import type { Auth } from "./auth";

interface Identities {
  db: Db;
  auth: Auth;
  commandToken: string;
}

const COMMAND_LINE: Caller = { kind: "command", id: null, name: "Command line", roles: ["admin"] };

export function bearerOf(headers: Headers): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
}

/** Read from the database on every request, so that a change of roles takes effect at once. */
export async function identifyStaff({ db, auth, commandToken }: Identities, headers: Headers): Promise<Caller | null> {
  const bearer = bearerOf(headers);
  if (bearer)
    return hashSecret(bearer) === hashSecret(commandToken) ? COMMAND_LINE : identifyToken(db, hashSecret(bearer));
  if (!headers.has("cookie")) return null;

  const session = await auth.api.getSession({ headers }).catch(async (error: unknown) => {
    // better-auth hides why it failed. If the database is away, this says so.
    await db.$queryRaw`SELECT 1`;
    throw error;
  });
  const user = session?.user as User | undefined;
  return user && isLetIn(user) ? { kind: "session", id: user.id, name: user.name, roles: user.roles } : null;
}

async function identifyToken(db: Db, hash: string): Promise<Caller | null> {
  const token = await db.apiToken.findUnique({ where: { hash }, include: { user: true } });
  if (!token || !isLetIn(token.user)) return null;
  const { id, name, roles: held } = token.user;
  const roles = token.roles.filter((role) => held.includes(role) || held.includes("admin"));
  return { kind: "token", id, name: `${name} (${token.name})`, roles };
}
