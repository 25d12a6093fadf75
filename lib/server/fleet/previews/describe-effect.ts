import { createHash } from "node:crypto";
import type { Loss, Preview, PreviewPage, RowChange } from "@/lib/api/contract/previews";
import { PREVIEW_PAGE_SIZE } from "@/lib/api/page-sizes";
import type { Tx } from "@/lib/server/core/database/database";
import { searchText } from "@/lib/server/core/database/search";
import { columnsOf, select } from "@/lib/server/core/database/select";
import { raw, sql, texts } from "@/lib/server/core/database/sql";
import { idsIn, keyOf, type Effect, type Interval } from "./effect";
import { findLosses } from "./losses";

type Ids = Pick<Interval, "vehicleId" | "characterId" | "groupId">;

/** A page of an effect by name, and the fingerprint of all of it. */
export async function describeEffect(tx: Tx, at: Date, effect: Effect, page: PreviewPage = {}): Promise<Preview> {
  const { ended, started, notes = [], unchanged = null, details } = effect;
  const found = await findLosses(tx, at, effect);
  const intervals = [...ended, ...started];
  const vehicles = await readNames(tx, "Vehicle", [...found.vehicleIds, ...idsIn(started, "vehicleId")]);
  const characters = await readNames(tx, "Character", [...found.characterIds, ...idsIn(started, "characterId")]);
  const groups = await readNames(tx, "Group", found.groupIds);
  const textOf = (ids: Ids): string =>
    `${vehicles.text(ids.vehicleId)} ${groups.text(ids.groupId)} ${characters.text(ids.characterId)}`;
  const refsOf = ({ vehicleId, characterId, groupId }: Ids): Pick<RowChange, "vehicle" | "character" | "group"> => ({
    vehicle: vehicleId === null ? null : { id: vehicleId, plate: vehicles.name(vehicleId) },
    character: characterId === null ? null : { id: characterId, name: characters.name(characterId) ?? characterId },
    group: groupId === null ? null : { id: groupId, name: groups.name(groupId) ?? groupId },
  });

  const hash = createHash("sha256").update(JSON.stringify([details, notes, unchanged]));
  const identities = [
    ...ended.map((interval) => `${keyOf(interval)} ends ${interval.id}`),
    ...started.map((interval) => `${keyOf(interval)} starts ${interval.endsFromNow || interval.expiresAt}`),
  ];
  hash.update(JSON.stringify(identities.sort()));

  const losses = new PageBuilder<Loss>(page);
  const losers = new Set<string>();
  for (const vehicleId of sortedBy(found.vehicleIds, (id) => `${vehicles.text(id)} ${id}`)) {
    const onVehicle = sortedBy(
      found.on(vehicleId),
      ({ lost }) => `${lost.isOwner ? 0 : 1} ${characters.text(lost.characterId)} ${lost.characterId}`,
    );
    if (onVehicle.length > 0) hash.update(JSON.stringify([vehicleId, onVehicle]));
    for (const { lost, keeps } of onVehicle) {
      const ids = { vehicleId, characterId: lost.characterId, groupId: lost.groupId };
      losers.add(lost.characterId);
      losses.add(textOf(ids), () => ({
        ...(refsOf(ids) as Pick<Loss, "vehicle" | "character" | "group">),
        level: lost.level,
        wasOwner: lost.isOwner,
        keeps: keeps ? { level: keeps.level, expiresAt: keeps.expiresAt } : null,
      }));
    }
  }

  const changes = new PageBuilder<RowChange>(page);
  const [endedKeys, startedKeys] = [new Set(ended.map(keyOf)), new Set(started.map(keyOf))];
  // A replaced interval is listed once, as it will be.
  const listed = new Map(intervals.map((interval) => [keyOf(interval), interval]));
  for (const [key, interval] of sortedBy([...listed], ([key, interval]) => `${textOf(interval)} ${key}`)) {
    const { type, level, expiresAt } = interval;
    const outcome = !startedKeys.has(key) ? "ends" : endedKeys.has(key) ? "changes" : "starts";
    changes.add(textOf(interval), () => ({ type, outcome, ...refsOf(interval), level, expiresAt }));
  }

  return {
    losses: { ...losses.list, characters: losers.size },
    notes,
    changes: changes.list,
    unchanged,
    fingerprint: hash.digest("base64url"),
  };
}

/** Counts every item, and makes only those of the page. */
class PageBuilder<Item> {
  readonly list = { total: 0, matching: 0, items: [] as Item[] };
  private readonly words: string[];

  constructor(private readonly page: PreviewPage) {
    this.words = searchText(page.search).split(" ").filter(Boolean);
  }

  add(text: string, make: () => Item): void {
    const { offset = 0, limit = PREVIEW_PAGE_SIZE } = this.page;
    this.list.total++;
    if (!this.words.every((word) => text.includes(word))) return;
    if (this.list.matching++ >= offset && this.list.items.length < limit) this.list.items.push(make());
  }
}

interface Names {
  name(id: string): string | null;
  /** Folded, for searching and sorting. */
  text(id: string | null): string;
}

async function readNames(tx: Tx, table: "Vehicle" | "Character" | "Group", ids: string[]): Promise<Names> {
  const { id, search } = columnsOf(table, "t");
  const name = table === "Vehicle" ? columnsOf(table, "t").plate : columnsOf(table, "t").name;
  const rows = await select(
    tx,
    { id, name, search },
    sql`FROM ${raw(`"${table}"`)} t WHERE ${id} = ANY(${texts(new Set(ids))})`,
  );
  const byId = new Map<string | null, (typeof rows)[number]>(rows.map((row) => [row.id, row]));
  return { name: (id) => byId.get(id)?.name ?? null, text: (id) => byId.get(id)?.search ?? "" };
}

function sortedBy<Item>(items: Item[], keyOfItem: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, key: keyOfItem(item) }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(({ item }) => item);
}
