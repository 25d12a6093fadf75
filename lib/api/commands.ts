/** How to start `motorpool` where the server runs, which is seldom by that name alone. */
export interface Invocation {
  /** For commands that work on your own files, or call the API. */
  tool: string;
  /** For commands that open the database. */
  fleet: string;
  /** What those need after their own words, such as `--data DIR`. */
  fleetOptions: string;
  /** Those also need the server's DATABASE_URL, which is a secret, and so is never shown. */
  needsDatabaseUrl: boolean;
}

export const opensDatabase = (words: string): boolean =>
  /^(serve|doctor|user|key|backup|restore|import|export)\b/.test(words);

/**
 * A whole command, ready for a terminal: `commandLine(invocation, "sbox install .")`. Name a user's folder as `.`,
 * and say where to run it, since a container sees no other.
 */
export function commandLine({ tool, fleet, fleetOptions }: Invocation, words: string): string {
  return opensDatabase(words) ? `${fleet} ${words} ${fleetOptions}`.trim() : `${tool} ${words}`;
}
