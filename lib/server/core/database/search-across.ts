// A search whose words may lie in several tables: a grant is found by its vehicle's plate with its holder's name.
import type { Tx } from "./database";
import { FEW_IDS, isAmong, searchWords, type Among } from "./search";
import { computed, selectOne } from "./select";
import { all, join, sql, texts, type Sql } from "./sql";

export interface SearchAcross {
  search: string;
  /** For each place that a word may be in, how to find some words there. */
  places: ((words: string) => Among)[];
}

/** A word that is found in a place. Few ids are written into the query, where the planner can weigh them. */
interface Hit {
  word: string;
  place: SearchAcross["places"][number];
  among: Among;
  /** Null where there are many. */
  ids: string[] | null;
}

const isCommon = ({ ids }: Hit): boolean => ids === null;
const isRare = ({ ids }: Hit): boolean => ids !== null;
const testOf = ({ among, ids }: Hit): Sql => (ids ? sql`${among.column} = ANY(${texts(ids)})` : isAmong(among));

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
  const hits = lookups
    .map((lookup, index): Hit => ({ ...lookup, ids: found[index]! }))
    .filter(({ ids }) => ids?.length !== 0);
  if (words.length === 1)
    return [any(hits.filter(isRare).map(testOf)), ...hits.filter(isCommon).map(({ among }) => among)];

  const hitsByWord = words.map((word) => hits.filter((hit) => hit.word === word));
  const mainHits = hitsByWord.map((own) => (own.length === 1 ? own : own.filter(isCommon)));
  if (mainHits.some((main) => main.length !== 1) || !hits.some(isCommon)) {
    const isNarrowed = hitsByWord.some((own) => own.every(isRare));
    return [all(...hitsByWord.map((own) => any(own.map(isNarrowed && own.length > 1 ? testOfFewRows : testOf))))];
  }

  // Most rows have each word in its main place. The rest have one in a place where it is rare.
  const main = mainHits.flat();
  const others = hits.filter((hit) => !main.includes(hit));
  return [inMainPlaces(main), all(any(others.map(testOf)), ...hitsByWord.map((own) => any(own.map(testOfFewRows))))];
}

/** Two common words can be rare together, as a first and a last name are. Their own table's index finds those. */
function inMainPlaces(hits: Hit[]): Among {
  const common = hits.filter(isCommon);
  const [first, ...rest] = [...new Set(common.map(({ place }) => place))].map((place) =>
    place(common.flatMap((hit) => (hit.place === place ? hit.word : [])).join(" ")),
  );
  return { ...first!, also: all(...rest.map(isAmong), ...hits.filter(isRare).map(testOf)) };
}

/** A JSON list, or null where there are many. */
function idsIfFew({ ids, source }: Among): Sql {
  const first = (rows: Sql): Sql => sql`FROM (${rows} LIMIT ${FEW_IDS} + 1) found(id)`;
  const list = sql`(SELECT CASE WHEN count(*) <= ${FEW_IDS} THEN coalesce(json_agg(id), '[]') END ${first(ids)})`;
  return source ? sql`CASE WHEN (SELECT count(*) ${first(source)}) <= ${FEW_IDS} THEN ${list} END` : list;
}

/** The planner would gather all of a common word's ids, even where few rows are left to test. */
function testOfFewRows(hit: Hit): Sql {
  if (isRare(hit)) return testOf(hit);
  const { column, ids, direct } = hit.among;
  return direct ?? sql`EXISTS (SELECT FROM (${ids}) found(id) WHERE found.id = ${column} OFFSET 0)`;
}
