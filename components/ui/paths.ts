/** The address of a thing's page. Ids are the game's own and may hold any character. */
export function pathTo(kind: "vehicle" | "character" | "group" | "model", id: string): string {
  return `/${kind}s/${encodeURIComponent(id)}`;
}

/** An address with a query, from which empty values are left out. */
export function withQuery(path: string, query: Record<string, string | undefined>): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}
