import type { App } from "@/lib/server/app";
import type { User } from "@/lib/server/core/database/generated/client";
import type { Caller } from "@/lib/server/http/context";
import { hashSecret } from "@/lib/server/core/secrets";

const COMMAND_LINE: Caller = { kind: "command", id: null, name: "Command line", roles: ["admin"] };

export function bearerOf(headers: Headers): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
}

export function isLetIn(user: Pick<User, "disabledAt" | "removedAt">): boolean {
  return !user.disabledAt && !user.removedAt;
}

/** Read from the database on every request, so that a change of roles takes effect at once. */
export async function identifyStaff(app: App, headers: Headers): Promise<Caller | null> {
  const bearer = bearerOf(headers);
  if (bearer) return identifyToken(app, hashSecret(bearer));
  if (!headers.has("cookie")) return null;

  const session = await app.auth.api.getSession({ headers }).catch(async (error: unknown) => {
    // better-auth hides why it failed. If the database is away, this says so.
    await app.db.$queryRaw`SELECT 1`;
    throw error;
  });
  const user = session?.user as User | undefined;
  return user && isLetIn(user) ? { kind: "session", id: user.id, name: user.name, roles: user.roles } : null;
}

async function identifyToken(app: App, hash: string): Promise<Caller | null> {
  if (hash === hashSecret(app.commandToken)) return COMMAND_LINE;
  const token = await app.db.apiToken.findUnique({ where: { hash }, include: { user: true } });
  if (!token || !isLetIn(token.user)) return null;
  const { id, name, roles: held } = token.user;
  const roles = token.roles.filter((role) => held.includes(role) || held.includes("admin"));
  return { kind: "token", id, name: `${name} (${token.name})`, roles };
}
