import type { Statistics, StatisticsQuery, Stuck } from "@/lib/api/contract/statistics";
import { FINDING_CODES, SEVERITY, type FindingCause, type FindingCode } from "@/lib/diagnosis/findings";
import type { Tx } from "@/lib/server/core/database/database";
import { computed, select, selectOne } from "@/lib/server/core/database/select";
import { instant, sql, texts } from "@/lib/server/core/database/sql";

const QUARTER_MS = 15 * 60_000;
const QUARTERS_IN_LONGEST_DAY = 26 * 4;
const STUCK_CODES = FINDING_CODES.filter((code) => SEVERITY[code] === "stuck");

/** The last days in a zone, oldest first. Its rules are the browser's too, where the database's may be missing or old. */
function lastDays(count: number, timeZone: string, now: number): { date: string; start: Date }[] {
  // Swedish writes a date as ISO 8601 does.
  const { format } = new Intl.DateTimeFormat("sv", { timeZone });
  const days = [];
  for (let last = Math.floor(now / QUARTER_MS); days.length < count;) {
    const date = format(last * QUARTER_MS);
    let [before, first] = [last - QUARTERS_IN_LONGEST_DAY, last];
    while (first - before > 1) {
      const middle = Math.floor((before + first) / 2);
      if (format(middle * QUARTER_MS) === date) first = middle;
      else before = middle;
    }
    days.unshift({ date, start: new Date(first * QUARTER_MS) });
    last = before;
  }
  return days;
}

const SUMS = {
  count: computed<number>(sql`sum(count)::int`),
  open: computed<number>(sql`sum(count - ended)::int`),
  seconds: computed<number>(sql`sum(seconds)`),
  lasted: computed<
    number[]
  >(sql`json_build_array(sum(ended - "overHalfMinute"), sum("overHalfMinute" - "overTwoMinutes"),
    sum("overTwoMinutes" - "overTenMinutes"), sum("overTenMinutes"))`),
};

function totalOf(parts: Stuck[]): Stuck {
  const sum = (of: (part: Stuck) => number): number => parts.reduce((total, part) => total + of(part), 0);
  return {
    count: sum(({ count }) => count),
    open: sum(({ open }) => open),
    seconds: Math.round(sum(({ seconds }) => seconds)),
    lasted: [0, 1, 2, 3].map((band) => sum(({ lasted }) => lasted[band]!)),
  };
}

/** Reads the sums that triggers keep, so it takes no longer as records are added. */
export async function readStatistics(tx: Tx, query: StatisticsQuery, now: number): Promise<Statistics> {
  const { simulated } = query;
  const days = lastDays(query.days, query.zone, now);
  const from = instant(days[0]!.start);
  const starts = texts(days.map(({ start }) => start.toISOString()));
  const rows = await select(
    tx,
    {
      day: computed<number>(sql`width_bucket(quarter, (SELECT ${starts}::timestamptz[])) - 1`),
      code: computed<FindingCode>(sql`code`),
      cause: computed<FindingCause | "">(sql`cause`),
      ...SUMS,
    },
    sql`FROM "FindingsByTime" WHERE simulated = ${simulated} AND quarter >= ${from}
      AND code = ANY(${texts(STUCK_CODES)}) AND count > 0 GROUP BY 1, 2, 3`,
  );
  const { players } = await selectOne(
    tx,
    { players: computed<number>(sql`count(*)::int`) },
    sql`FROM (SELECT DISTINCT "characterId" FROM "ReportedPlayer" WHERE simulated = ${simulated} AND "stuckAt" >= ${from}) stuck`,
  );

  const causes = [...new Map(rows.map((row) => [`${row.code} ${row.cause}`, row])).values()].map(({ code, cause }) => ({
    code,
    cause: cause || null,
    ...totalOf(rows.filter((row) => row.code === code && row.cause === cause)),
  }));
  return {
    players,
    total: totalOf(rows),
    days: days.map(({ date }, index) => ({ date, ...totalOf(rows.filter(({ day }) => day === index)) })),
    causes: causes.sort((a, b) => b.count - a.count || `${a.code} ${a.cause}`.localeCompare(`${b.code} ${b.cause}`)),
  };
}
