import { randomUUID } from "node:crypto";
import { may } from "@/lib/access/roles";
import type { SavedScenario } from "@/lib/api/contract/scenarios";
import { checkScenario } from "@/lib/sandbox/scenario/read-scenario";
import type { Scenario } from "@/lib/sandbox/scenario/schema";
import { ScenarioError } from "@/lib/sandbox/scenario/scenario-error";
import { write } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { readPage } from "@/lib/server/core/database/keyset";
import { matchesSearch, searchText } from "@/lib/server/core/database/search";
import { all, iso, sql, type Sql } from "@/lib/server/core/database/sql";
import { forbidden, invalid, notFound } from "@/lib/server/core/errors";
import { isRemoved } from "@/lib/server/fleet/columns";
import { routes, type Caller } from "@/lib/server/http/context";

function columns(caller: Caller): Sql {
  return sql`s.id, s.title, s.note, s.seconds, s.author, ${iso(`s."createdAt"`)} AS "createdAt",
    ${may(caller.roles, "administer")}::boolean OR coalesce(s."authorId" = ${caller.id}, false) AS removable`;
}

async function readSaved(tx: Tx, id: string, caller: Caller): Promise<SavedScenario> {
  const [saved] = await tx.$queryRaw<SavedScenario[]>`
    SELECT ${columns(caller)} FROM "SavedScenario" s WHERE s.id = ${id} AND ${isRemoved("s", false)}`;
  if (!saved) throw notFound("No saved scenario has this link. It may have been removed.");
  return saved;
}

function checked(input: unknown): Scenario {
  try {
    return checkScenario(input);
  } catch (error) {
    throw error instanceof ScenarioError ? invalid({ scenario: error.message }) : error;
  }
}

export const scenarios = routes.scenarios.router({
  list: routes.scenarios.list.handler(({ input, context: { app, caller } }) =>
    readPage<SavedScenario>(app.db, {
      ...input,
      select: columns(caller),
      from: sql`"SavedScenario" s`,
      where: all(isRemoved("s", false), matchesSearch(sql`s.search`, input.search)),
      sort: [
        [`s."createdAt"`, "timestamptz"],
        ["s.id", "text"],
      ],
      direction: "desc",
    }),
  ),

  get: routes.scenarios.get.handler(async ({ input: { id }, context: { app, caller } }) => {
    const saved = await readSaved(app.db, id, caller);
    const { file } = await app.db.savedScenario.findUniqueOrThrow({ where: { id }, select: { file: true } });
    return { ...saved, scenario: JSON.parse(new TextDecoder().decode(file)) as Scenario };
  }),

  save: routes.scenarios.save.handler(async ({ input: { title, note, ...input }, context }) => {
    const scenario = { ...checked(input.scenario), title };
    const id = randomUUID();
    await write(context, async ({ tx, at, actor }) => {
      await tx.savedScenario.createMany({
        data: {
          id,
          title,
          note,
          search: searchText(title, note, actor.name),
          seconds: scenario.until,
          file: new TextEncoder().encode(JSON.stringify(scenario)),
          shapeIds: Object.values(scenario.appearances ?? {}).flatMap(({ shapeId }) => shapeId ?? []),
          authorId: actor.id,
          author: actor.name,
          createdAt: at,
        },
      });
      return { action: "scenario.save", subjectId: id, summary: `Saved the scenario “${title}”.` };
    });
    return readSaved(context.app.db, id, context.caller);
  }),

  remove: routes.scenarios.remove.handler(({ input: { id }, context }) =>
    write(context, async ({ tx, at }) => {
      const { title, author, removable } = await readSaved(tx, id, context.caller);
      if (!removable) throw forbidden(`${author} saved this scenario, so only they or an admin can remove it.`);
      await tx.savedScenario.updateMany({ where: { id }, data: { removedAt: at } });
      return { action: "scenario.remove", subjectId: id, summary: `Removed the scenario “${title}”.` };
    }),
  ),
});
