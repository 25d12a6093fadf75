// A search whose words may lie in several tables: a grant is found by its vehicle's plate with its holder's name.
import type { Tx } from "./database";
import { isAmong, searchWords, type Among } from "./search";
import { computed, selectOne } from "./select";
import { all, join, raw, sql, texts, type Sql } from "./sql";

/** Up to this many ids are written into the query, where the planner can weigh them. */
const FEW_IDS = 1000;

export interface SearchAcross {
  search: string;
  /** For each place that a word may be in, how to find some words there. */
  places: ((words: string) => Among)[];
}

const any = (conditions: Sql[]): Sql => (conditions.length > 0 ? join(conditions, " OR ", "(", ")") : sql`FALSE`);

/** Each word is in one of the places. */
export function matchesAcross({ search, places }: SearchAcross): Sql {
  return all(...searchWords(search).map((word) => any(places.map((place) => isAmong(place(word))))));
}

/**
 * The rows of `matchesAcross`, as alternatives that can each fill a page quickly. The planner cannot tell how many
 * ids a word finds, and a wrong guess reads the whole table, so each word is looked up first.
 */
export async function planAcross(tx: Tx, { search, places }: SearchAcross): Promise<(Sql | Among)[]> {
  const words = searchWords(search);
  if (words.length === 0) return [];
  const lookups = words.flatMap((word) => places.map((place) => ({ word, place, among: place(word) })));
  const lists = lookups.map(({ among }) => idsIfFew(among));
  const { found } = await selectOne(tx, {
    found: computed<(string[] | null)[]>(sql`json_build_array(${join(lists)})`),
  });
  const hits = lookups.flatMap(({ among, ...lookup }, index) => {
    const ids = found[index];
    if (ids?.length === 0) return [];
    return { ...lookup, among, isCommon: !ids, test: ids ? sql`${among.column} = ANY(${texts(ids)})` : isAmong(among) };
  });

  const common = hits.filter(({ isCommon }) => isCommon);
  const someRareHit = any(hits.filter(({ isCommon }) => !isCommon).map(({ test }) => test));
  if (words.length === 1) return [someRareHit, ...common.map(({ place }) => place(search))];

  // Two common words can be rare together, as a first and a last name are. Their own table's index finds those.
  const [first] = common;
  const areCommonInOnePlace = common.length === words.length && common.every(({ place }) => place === first!.place);
  const isNarrowed = areCommonInOnePlace || words.some((word) => !common.some((hit) => hit.word === word));
  const everyWord = all(
    ...words.map((word) => {
      const own = hits.filter((hit) => hit.word === word);
      // Within an OR, the planner would gather all of a common word's ids, though few rows are left to test.
      return any(own.map((hit) => (hit.isCommon && isNarrowed && own.length > 1 ? rowByRow(hit.among) : hit.test)));
    }),
  );
  return areCommonInOnePlace ? [first!.place(search), all(someRareHit, everyWord)] : [everyWord];
}

/** A JSON list, or null where there are many. */
function idsIfFew({ ids, source }: Among): Sql {
  const first = (rows: Sql): Sql => sql`FROM (${rows} LIMIT ${raw(String(FEW_IDS + 1))}) found(id)`;
  const list = sql`(SELECT CASE WHEN count(*) <= ${FEW_IDS} THEN coalesce(json_agg(id), '[]') END ${first(ids)})`;
  return source ? sql`CASE WHEN (SELECT count(*) ${first(source)}) <= ${FEW_IDS} THEN ${list} END` : list;
}

function rowByRow({ column, ids, direct }: Among): Sql {
  return direct ?? sql`EXISTS (SELECT FROM (${ids}) found(id) WHERE found.id = ${column} OFFSET 0)`;
}
