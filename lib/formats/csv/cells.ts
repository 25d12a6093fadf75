import { LEVELS, type Level } from "@/lib/access/levels";

/** A cell that cannot be used, with a sentence that says why. */
export class BadCell {
  constructor(readonly message: string) {}
}

export function readLevel(text: string): Level | BadCell {
  const level = LEVELS.find((name) => name.toLowerCase() === text.toLowerCase());
  return (
    level ?? new BadCell(`${text ? `“${text}” is not a level.` : "The level is empty."} Write Use, Passenger or Drive.`)
  );
}

/** Spreadsheets keep 15 digits of a number, and a Steam ID has 17. */
export function roundedNumber(text: string): BadCell | undefined {
  if (!/^\d[.,]\d+E\+\d+$/i.test(text)) return undefined;
  return new BadCell(
    `${text} is a Steam ID or other long number that a spreadsheet has rounded to scientific notation, losing its last digits. Format the column as text and enter it again.`,
  );
}

export function readSteamId(text: string): string | null | BadCell {
  if (!text) return null;
  // With either way in which people keep a spreadsheet from rounding it.
  const digits = /^(?:'|=")?(\d{17})"?$/.exec(text)?.[1];
  return digits ?? roundedNumber(text) ?? new BadCell(`“${text}” is not a Steam ID, which has 17 digits.`);
}
