// A spreadsheet runs some text and rewrites other text. Behind an apostrophe it leaves both alone, however often it saves.

const FORMULA = /^[=+\-@\t\r]/;
/** Excel writes a longer one in scientific notation. */
const SHORT_WHOLE_NUMBER = /^(0|[1-9]\d{0,10})$/;
const TRUTH_VALUE = /^(true|false|wahr|falsch|vrai|faux|verdadero|falso)$/i;

const monthsIn = (locale: string): string[] => {
  const { format } = new Intl.DateTimeFormat(locale, { month: "long", timeZone: "UTC" });
  return Array.from({ length: 12 }, (_, month) => format(Date.UTC(2000, month)).toLowerCase());
};
let wordsOfValues: Set<string> | undefined;

/** Whether a word can be part of a number, a date or a time: the E of 12E3, or the MAR of MAR-12. */
function isWordOfValue(word: string): boolean {
  wordsOfValues ??= new Set([
    ...["e", "t", "a", "p", "am", "pm"],
    ...["en", "de", "fr", "es"].flatMap(monthsIn).flatMap((month) => [month, month.slice(0, 3), month.slice(0, 4)]),
  ]);
  return wordsOfValues.has(word.toLowerCase());
}

function looksLikeValue(text: string): boolean {
  if (!/\d/.test(text) || SHORT_WHOLE_NUMBER.test(text)) return false;
  // Alone and in front, these letters are no part of a value, and plates such as P-12 are common.
  return !/^[etap]\P{L}/iu.test(text) && (text.match(/\p{L}+/gu) ?? []).every(isWordOfValue);
}

/** Text that looks guarded already is guarded again, so that reading undoes just one. */
function needsGuard(cell: string): boolean {
  const text = cell.replace(/^'+/, "");
  return FORMULA.test(text) || TRUTH_VALUE.test(text) || looksLikeValue(text);
}

export function guard(text: string): string {
  return needsGuard(text) ? `'${text}` : text;
}

export function unguard(cell: string): string {
  return cell.startsWith("'") && needsGuard(cell) ? cell.slice(1) : cell;
}
