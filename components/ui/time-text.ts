export type TimeValue = string | number | Date;

const FORMATS = {
  date: { day: "numeric", month: "short", year: "numeric" },
  datetime: { day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit" },
  time: { hour: "2-digit", minute: "2-digit", second: "2-digit" },
  full: { dateStyle: "full", timeStyle: "long" },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

export type TimeFormat = keyof typeof FORMATS;

// Making a formatter costs far more than using one, and a table shows hundreds of times.
const formatters = new Map<string, Intl.DateTimeFormat>();

/** In the given zone, or else the viewer's. */
export function formatTime(moment: TimeValue, format: TimeFormat = "datetime", timeZone?: string): string {
  const key = `${format} ${timeZone}`;
  if (!formatters.has(key)) formatters.set(key, new Intl.DateTimeFormat("en-GB", { ...FORMATS[format], timeZone }));
  return formatters.get(key)!.format(new Date(moment));
}

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const UNITS = [
  ["year", 365 * DAY],
  ["month", 30 * DAY],
  ["day", DAY],
  ["hour", 60 * MINUTE],
] as const;

const relative = new Intl.RelativeTimeFormat("en-GB");

/** "in 2 hours", "3 days ago". */
export function formatRelative(moment: TimeValue, now: number): string {
  const ahead = new Date(moment).getTime() - now;
  if (Math.abs(ahead) < MINUTE) return ahead > 5000 ? "in under a minute" : "just now";
  const [unit, length] = UNITS.find(([, span]) => Math.abs(ahead) >= 1.5 * span) ?? ["minute", MINUTE];
  return relative.format(Math.round(ahead / length), unit);
}

const UTC_TIME = /\b(?:\d{1,2} [A-Z][a-z]{2,3} \d{4},|\d{4}-\d\d-\d\d) \d\d:\d\d UTC|\b\d{4}-\d\d-\d\dT[\d:.]+Z/g;

/** The server's sentences are kept, and read in every zone, so their times are UTC. This writes them as dialogs do. */
export function withLocalTimes(text: string, timeZone?: string): string {
  return text.replace(UTC_TIME, (time) => {
    // In the forms that every browser reads.
    const moment = Date.parse(time.replace(/(?<=-\d\d) (.*) UTC/, "T$1Z").replace(",", ""));
    return Number.isNaN(moment) ? time : formatTime(moment, "datetime", timeZone);
  });
}
