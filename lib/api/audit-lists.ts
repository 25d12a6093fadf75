/** A truncated entry's before or after, without the lists of rows, whose first few would pass for all. */
export function withoutRowLists(side: unknown): object | null {
  const fields = Object.entries(side ?? {}).filter(
    ([, value]) => !Array.isArray(value) || typeof value[0] !== "object",
  );
  return fields.length > 0 ? Object.fromEntries(fields) : null;
}
