import { DateTime, Info } from "luxon";
import { BadCell } from "./cells";

export interface DateHabits {
  /** For dates and times that name none. */
  zone: string;
  dateOrder?: "day-first" | "month-first";
}

interface Day {
  year: number;
  month: number;
  day: number;
}

const LONGEST_DATE = 60;
const NO_END = /^(|never|none|no end|permanent|forever|n\/a|[-–—])$/i;
const WITH_TIME =
  /^(?<date>.+?)(?:T|,? at |,? )(?<hour>\d{1,2})(?=:| ?[ap])(?::(?<minute>\d\d)(?::(?<second>\d\d)(?:[.,](?<fraction>\d+))?)?)? ?(?:(?<half>[ap])\.?m\.?)? ?(?<named>Z|UTC|GMT)? ?(?<offset>[+-]\d\d?(?::?\d\d)?)?$/i;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const MONTHS = Info.months("long", { locale: "en" }).map((month) => month.toLowerCase());

/** When a grant ends, as an ISO instant, or null for never. A date with no time ends with that day. */
export function readEnd(cell: string, { zone, dateOrder }: DateHabits): string | null | BadCell {
  const text = cell.replace(/\s+/g, " ");
  if (NO_END.test(text)) return null;
  const unreadable = new BadCell(
    `“${cell}” is not a date that exists. Write it as 2031-05-23 or 2031-05-23 18:00, or leave it empty for no end.`,
  );
  if (text.length > LONGEST_DATE) return unreadable;
  if (/^\d{5}([.,]\d+)?$/.test(text))
    return new BadCell(
      `${text} looks like a spreadsheet's number for a date. Format the column as dates and save it again.`,
    );

  const time = WITH_TIME.exec(text)?.groups;
  const days = possibleDays(time?.date ?? text, dateOrder);
  if (days.length > 1) {
    const readings = days.map((day) => DateTime.fromObject(day, { locale: "en" }).toFormat("d MMMM y")).join(" or ");
    return new BadCell(
      `“${cell}” is ambiguous: it could be ${readings}. Write it as year-month-day, or say whether the day or the month comes first.`,
    );
  }
  if (!days[0]) return unreadable;
  const end = time ? atTime(days[0], time, zone) : DateTime.fromObject(days[0], { zone }).endOf("day");
  return end?.isValid && end.toUTC().year <= 9999 ? end.toJSDate().toISOString() : unreadable;
}

function atTime(day: Day, time: Record<string, string | undefined>, defaultZone: string): DateTime | undefined {
  const { minute = "0", second = "0", fraction = "", half, named, offset } = time;
  let hour = Number(time.hour);
  if (half && hour > 12) return undefined;
  if (half) hour = (hour % 12) + (half.toLowerCase() === "p" ? 12 : 0);
  const zone = offset ? `UTC${offset.replace(/^(.\d\d)(\d\d)$/, "$1:$2")}` : named ? "UTC" : defaultZone;
  const millisecond = Number(fraction.padEnd(3, "0").slice(0, 3));
  return DateTime.fromObject({ ...day, hour, minute: Number(minute), second: Number(second), millisecond }, { zone });
}

/** Every day that the text could mean. */
function possibleDays(text: string, dateOrder: DateHabits["dateOrder"]): Day[] {
  const parts = text
    .replace(WEEKDAY, "")
    .replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3")
    .replace(/(\d)(st|nd|rd|th)( of)?\b/i, "$1")
    .split(/[ ,./-]+/)
    .filter(Boolean);
  if (parts.length !== 3) return [];

  const days = ordersOf(parts, dateOrder).map((order): Day => {
    const part = (letter: string): string => parts[order.indexOf(letter)]!;
    return { year: yearOf(part("y")), month: monthOf(part("m")), day: smallNumber(part("d")) };
  });
  const real = days.filter(
    (day) => day.year >= 1000 && day.month > 0 && day.day > 0 && DateTime.fromObject(day, { zone: "UTC" }).isValid,
  );
  return [...new Map(real.map((day) => [JSON.stringify(day), day])).values()];
}

function ordersOf(parts: string[], dateOrder: DateHabits["dateOrder"]): string[] {
  if (parts[0]!.length === 4 && /\d/.test(parts[0]!)) return ["ymd"];
  if (parts.some((part) => /[a-z]/i.test(part))) return ["dmy", "mdy"];
  return dateOrder ? [dateOrder === "day-first" ? "dmy" : "mdy"] : ["dmy", "mdy", "ymd"];
}

// Each gives 0 for what it cannot read.
const smallNumber = (text: string): number => (/^\d\d?$/.test(text) ? Number(text) : 0);
const yearOf = (text: string): number =>
  /^\d{4}$/.test(text) ? Number(text) : /^\d\d$/.test(text) ? 2000 + Number(text) : 0;
const monthOf = (text: string): number =>
  smallNumber(text) || (text.length < 3 ? 0 : MONTHS.findIndex((month) => month.startsWith(text.toLowerCase())) + 1);
