import { randomUUID } from "node:crypto";
import { may } from "@/lib/access/roles";
import type { Page, Receipt } from "@/lib/api/contract/base";
import type { SavedScenario } from "@/lib/api/contract/scenarios";
import { checkScenario } from "@/lib/sandbox/scenario/read-scenario";
import type { Scenario } from "@/lib/sandbox/scenario/schema";
import { ScenarioError } from "@/lib/sandbox/scenario/scenario-error";
import type { Caller, CallingWriter } from "@/lib/server/core/caller";
import { write } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { readPage } from "@/lib/server/core/database/keyset";
import { matchesSearch, searchText } from "@/lib/server/core/database/search";
import { columnsOf, iso, isTrue, pick, select, type Columns } from "@/lib/server/core/database/select";
import { all, sql } from "@/lib/server/core/database/sql";
import { forbidden, invalid, notFound } from "@/lib/server/core/errors";
import { isRemoved } from "@/lib/server/fleet/columns";

const s = columnsOf("SavedScenario", "s");

function columns(caller: Caller): Columns<SavedScenario> {
  return {
    ...pick(s, "id", "title", "note", "seconds", "author"),
    createdAt: iso(s.createdAt),
    removable: isTrue(sql`${may(caller.roles, "administer")}::boolean OR ${s.authorId} = ${caller.id}`),
  };
}

async function readSaved(tx: Tx, id: string, caller: Caller): Promise<SavedScenario> {
  const [saved] = await select(
    tx,
    columns(caller),
    sql`FROM "SavedScenario" s WHERE s.id = ${id} AND ${isRemoved(s, false)}`,
  );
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

export function listScenarios(
  tx: Tx,
  caller: Caller,
  input: { search?: string; cursor?: string; limit: number },
): Promise<Page<SavedScenario>> {
  return readPage(tx, {
    ...input,
    select: columns(caller),
    from: sql`"SavedScenario" s`,
    where: all(isRemoved(s, false), matchesSearch(s.search, input.search)),
    sort: [
      [`s."createdAt"`, "timestamptz"],
      ["s.id", "text"],
    ],
    direction: "desc",
  });
}

export async function readScenario(
  tx: Tx,
  caller: Caller,
  id: string,
): Promise<SavedScenario & { scenario: Scenario }> {
  const saved = await readSaved(tx, id, caller);
  const { file } = await tx.savedScenario.findUniqueOrThrow({ where: { id }, select: { file: true } });
  return { ...saved, scenario: JSON.parse(new TextDecoder().decode(file)) as Scenario };
}

export async function saveScenario(
  writer: CallingWriter,
  { title, note, ...input }: { title: string; note: string; scenario: unknown },
): Promise<SavedScenario> {
  const scenario = { ...checked(input.scenario), title };
  const id = randomUUID();
  await write(writer, async ({ tx, at, actor }) => {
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
  return readSaved(writer.store.db, id, writer.caller);
}

export function removeScenario(writer: CallingWriter, id: string): Promise<Receipt> {
  return write(writer, async ({ tx, at }) => {
    const { title, author, removable } = await readSaved(tx, id, writer.caller);
    if (!removable) throw forbidden(`${author} saved this scenario, so only they or an admin can remove it.`);
    await tx.savedScenario.updateMany({ where: { id }, data: { removedAt: at } });
    return { action: "scenario.remove", subjectId: id, summary: `Removed the scenario “${title}”.` };
  });
}
