import type { RuleChoice, RulePreview } from "@/lib/api/contract/rules";
import { dueAt, isOverLimit, RULE_LIMITS, WEEK_MS, type Rule } from "@/lib/diagnosis/rules";
import type { Tx } from "@/lib/server/core/database/database";
import type { Desk } from "../desk";
import { requireRegistered } from "../registered-hosts";
import { chosenRule } from "./rules";

const MOST_FINDINGS = 50_000;
const LISTED = 5;

interface PastFinding {
  characterId: string;
  startedAt: Date;
  endedAt: Date | null;
  rescued: boolean;
}

interface Due extends PastFinding {
  at: number;
  secondsSaved: number;
}

/** What a rule would have done about the stored findings and calls, had it been the only one. */
export async function previewRule(desk: Desk, choice: RuleChoice): Promise<RulePreview> {
  const { hostId } = choice;
  const rule = chosenRule(choice);
  const { age } = await requireRegistered(desk, hostId);
  const now = Date.now();
  const earliest = new Date(now - WEEK_MS);
  const findings = await desk.db.findingRecord.findMany({
    where: { hostId, code: rule.code, startedAt: { gte: earliest } },
    select: { characterId: true, startedAt: true, endedAt: true, rescued: true },
    orderBy: { startedAt: "desc" },
    take: MOST_FINDINGS,
  });
  const from = findings.length === MOST_FINDINGS ? findings.at(-1)!.startedAt : earliest;

  const due = await dueAmong(desk.db, hostId, rule, findings, from, now - (age ?? 0));
  const attempts = new Map<string, number[]>();
  const sent = due.filter(({ characterId, at }) => {
    const earlier = attempts.get(characterId) ?? [];
    if (isOverLimit(earlier, at)) return false;
    attempts.set(characterId, [...earlier, at].slice(-RULE_LIMITS.attemptsPerHour));
    return true;
  });

  const latest = sent.slice(-LISTED).reverse();
  const ids = latest.map(({ characterId }) => characterId);
  const reported = await desk.db.reportedPlayer.findMany({ where: { hostId, characterId: { in: ids } } });
  await desk.fleet.characters.fetch(ids);
  const nameOf = (id: string): string =>
    desk.fleet.character(id, reported.find(({ characterId }) => characterId === id)?.name ?? undefined).name;
  return {
    from: from.toISOString(),
    findings: findings.length,
    commands: sent.length,
    players: attempts.size,
    endedUnaided: sent.filter(({ endedAt, rescued }) => endedAt && !rescued).length,
    secondsSaved: sent.reduce((total, { secondsSaved }) => total + secondsSaved, 0),
    overLimit: due.length - sent.length,
    latest: latest.map(({ characterId: id, at, secondsSaved, endedAt }) => ({
      character: { id, name: nameOf(id) },
      at: new Date(at).toISOString(),
      secondsSaved,
      isOpen: endedAt === null,
    })),
  };
}

/** The findings that lasted until the rule's time, in the order of that. One that is open has lasted until `lastSeenAt`. */
async function dueAmong(
  tx: Tx,
  hostId: string,
  rule: Rule,
  findings: PastFinding[],
  from: Date,
  lastSeenAt: number,
): Promise<Due[]> {
  const calls = new Map<string, { calledAt: Date; endedAt: Date | null }[]>();
  if (rule.mode === "asked") {
    const where = { hostId, calledAt: { gte: new Date(+from - RULE_LIMITS.callLeadMs) } };
    const select = { characterId: true, calledAt: true, endedAt: true };
    for (const call of await tx.helpCall.findMany({ where, select, orderBy: { calledAt: "asc" } }))
      calls.set(call.characterId, [...(calls.get(call.characterId) ?? []), call]);
  }
  return findings
    .flatMap((finding) => {
      const { characterId, startedAt, endedAt } = finding;
      const open = (calls.get(characterId) ?? []).filter((call) => !call.endedAt || call.endedAt > startedAt);
      const calledAt = open.map((call) => +call.calledAt);
      const at = dueAt(rule, +startedAt, calledAt);
      const until = endedAt ? +endedAt : lastSeenAt;
      return at !== null && at < until ? { ...finding, at, secondsSaved: (until - at) / 1000 } : [];
    })
    .sort((a, b) => a.at - b.at);
}
