import type { ApiToken } from "@/lib/api/contract/staff";
import { write } from "@/lib/server/core/changes/write";
import type { ApiToken as TokenRow } from "@/lib/server/core/database/generated/client";
import { invalid, notFound } from "@/lib/server/core/errors";
import { routes } from "@/lib/server/http/context";
import { hashSecret, newSecret } from "@/lib/server/core/secrets";
import { signedInUserId } from "./session";

const HINT_LENGTH = 10;

function present({ id, name, roles, hint, createdAt }: TokenRow): ApiToken {
  return { id, name, roles, hint, createdAt: createdAt.toISOString() };
}

export const tokens = routes.tokens.router({
  list: routes.tokens.list.handler(async ({ context: { app, caller } }) => {
    const rows = await app.db.apiToken.findMany({ where: { userId: caller.id ?? "" }, orderBy: { createdAt: "desc" } });
    return { items: rows.map(present) };
  }),

  create: routes.tokens.create.handler(async ({ input, context }) => {
    const userId = signedInUserId(context);
    const held = context.caller.roles;
    const roles = [...new Set(input.roles ?? held)];
    const beyond = roles.find((role) => !held.includes(role) && !held.includes("admin"));
    if (beyond) throw invalid({ roles: `You do not have the ${beyond} role, so your token cannot.` });

    const token = newSecret("mpt_");
    const hash = hashSecret(token);
    await write(context, async ({ tx }) => {
      const row = await tx.apiToken.create({
        data: { userId, name: input.name, roles, hash, hint: token.slice(0, HINT_LENGTH) },
      });
      return {
        action: "token.create",
        subjectId: row.id,
        summary: `Made the API token “${row.name}”.`,
        after: { name: row.name, roles },
      };
    });
    return { ...present(await context.app.db.apiToken.findUniqueOrThrow({ where: { hash } })), token };
  }),

  revoke: routes.tokens.revoke.handler(({ input: { id }, context }) =>
    write(context, async ({ tx }) => {
      const row = await tx.apiToken.findUnique({ where: { id, userId: context.caller.id ?? "" } });
      if (!row) throw notFound("You have no such token.");
      await tx.apiToken.delete({ where: { id } });
      return {
        action: "token.revoke",
        subjectId: id,
        summary: `Revoked the API token “${row.name}”.`,
        before: { name: row.name, roles: row.roles },
      };
    }),
  ),
});
