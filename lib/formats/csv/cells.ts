import { LEVELS, type Level } from "@/lib/access/levels";

/** A cell that cannot be used, with a sentence that says why. */
export class BadCell {
  constructor(readonly message: string) {}
}

export function readLevel(text: string): Level | BadCell {
  const typed = text.normalize("NFKC").toLowerCase();
  const level = LEVELS.find((name) => name.toLowerCase() === typed);
  return (
    level ?? new BadCell(`${text ? `“${text}” is not a level.` : "The level is empty."} Write Use, Passenger or Drive.`)
  );
}

/** Spreadsheets save a tick box as TRUE or FALSE. An empty cell is no. */
export function readYesOrNo(text: string): boolean | BadCell {
  const typed = text.normalize("NFKC").toLowerCase();
  if (["yes", "y", "true", "1"].includes(typed)) return true;
  if (["no", "n", "false", "0", ""].includes(typed)) return false;
  return new BadCell(`“${text}” is neither yes nor no.`);
}

export function readSteamId(text: string): string | null | BadCell {
  if (!text) return null;
  // With either way in which people keep a spreadsheet from rounding it.
  const digits = /^(?:'|=")?(\d{17})"?$/.exec(text)?.[1];
  return digits ?? new BadCell(`“${text}” is not a Steam ID, which has 17 digits.`);
}
