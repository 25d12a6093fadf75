// Spreadsheets keep 15 digits of a number, and a Steam ID has 17.

const SCIENTIFIC = /^\d([.,]\d+E\+\d+|E\+\d\d+)$/i;
const ZEROS_AFTER_15_DIGITS = /^\d{15}0+$/;

const isLongNumber = (cell: string): boolean => cell.length > 15 && /^[1-9]\d+$/.test(cell);

/** Shows that no spreadsheet has rounded its column. */
export function isIntactLongNumber(cell: string): boolean {
  return isLongNumber(cell) && !ZEROS_AFTER_15_DIGITS.test(cell);
}

/** Why a cell, as it stands in the file, may have lost digits. One real id in a hundred ends in 00, so its column counts. */
export function roundingDoubt(cell: string, columnIsIntact: boolean): string | undefined {
  if (cell.includes("+") && SCIENTIFIC.test(cell))
    return `${cell} is a Steam ID or other long number that a spreadsheet has rounded to scientific notation, losing its last digits. Format the column as text and enter it again.`;
  if (!columnIsIntact && isLongNumber(cell) && ZEROS_AFTER_15_DIGITS.test(cell))
    return `${cell} looks like a Steam ID or other long number that a spreadsheet has rounded to 15 digits. Enter it again as text or, if it is right, save it with an apostrophe in front: '${cell}.`;
  return undefined;
}

/** Whether one long number is what is left of another after rounding, in decimal or as a floating-point number. */
export function isRoundingOf(digits: string, original: string): boolean {
  if (digits === original) return false;
  const float = Number(original);
  if (digits === String(float) || digits === BigInt(float).toString()) return true;
  const unit = 10n ** BigInt(/0*$/.exec(digits)![0].length);
  const distance = BigInt(digits) - BigInt(original);
  return unit >= 100n && -unit < distance && distance < unit;
}
