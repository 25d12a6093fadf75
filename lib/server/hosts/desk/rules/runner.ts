import { statusOf } from "@/lib/api/errors";
import { isRaised } from "@/lib/diagnosis/queue";
import { HOUR_MS, remedyOf, ruleName, type Rule, type RuleSetback } from "@/lib/diagnosis/rules";
import { trackStandstill, type Standstill } from "@/lib/diagnosis/standstill";
import { decide, seatToFree, type Attempt, type Verdict } from "@/lib/diagnosis/verdict";
import { same } from "@/lib/protocol/delta";
import { isStale } from "@/lib/protocol/order";
import type { HeldSeat } from "@/lib/protocol/report";
import type { Actor } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import type { Store } from "@/lib/server/core/store";
import type { Desk } from "../desk";
import type { LiveHost } from "../live-host";
import { orderRescue } from "../rescues";
import { keyOf, type Case } from "./setbacks";

const MOTORPOOL: Actor = { id: null, name: "Motorpool" };

interface Judged extends Case {
  rule: Rule;
  verdict: Verdict;
  seat?: HeldSeat;
}

/**
 * Sends the commands that rules call for. Every instance runs one. Each decides again inside its write, where it sees
 * what the others have sent, so a command is sent once.
 */
export class RuleRunner {
  private readonly standstills = new Map<string, Standstill>();

  constructor(
    private readonly store: Store,
    private readonly desk: Desk,
  ) {}

  async run(): Promise<void> {
    const { desk } = this;
    const cases = desk.liveHosts
      .all()
      .flatMap(([hostId, { tracked }]) => tracked.filter(isRaised).map((finding) => ({ hostId, finding })));
    const keys = new Set(cases.map(keyOf));
    for (const key of this.standstills.keys()) if (!keys.has(key)) this.standstills.delete(key);
    // Also where there is no rule yet, so that one which is switched on knows who has driven on.
    for (const it of cases) this.observe(it, desk.liveHosts.get(it.hostId)!);

    const judged = await this.judge(desk.db, cases);
    desk.setbacks.replace(
      judged.flatMap(({ verdict, ...it }) => (isSetback(verdict) ? { ...it, setback: verdict } : [])),
    );
    for (const it of judged) if (it.verdict === "send") await this.send(it);
  }

  private observe(it: Case, { occupants, report, progress }: LiveHost): Standstill | undefined {
    const { who, code, since } = it.finding;
    const occupant = occupants.get(who);
    if (!occupant || !remedyOf(code)?.vehicle) return undefined;
    const refusedAt = occupant.character.exitRefusal?.at;
    const isTimed = refusedAt !== undefined && report.time !== undefined;
    const refusalAge = isTimed ? report.time! - refusedAt : (progress.receivedAt - since) / 1000;
    const standstill = trackStandstill(this.standstills.get(keyOf(it)), occupant, refusalAge, progress.receivedAt);
    if (standstill) this.standstills.set(keyOf(it), standstill);
    return standstill;
  }

  /** Of the cases that have a rule, by the latest reports. */
  private async judge(tx: Tx, cases: Case[]): Promise<Judged[]> {
    if (cases.length === 0) return [];
    const rules = await tx.rescueRule.findMany({ where: { mode: { not: "staff" } } });
    const ruled = cases.flatMap((it) => {
      const row = rules.find(({ hostId, code }) => hostId === it.hostId && code === it.finding.code);
      return row ? { ...it, rule: { code: row.code, mode: row.mode, seconds: row.seconds } as Rule } : [];
    });
    if (ruled.length === 0) return [];

    const from = Math.min(Date.now() - HOUR_MS, ...ruled.map(({ finding }) => finding.since));
    const commands = await tx.hostCommand.findMany({
      where: { characterId: { in: ruled.map(({ finding }) => finding.who) }, sentAt: { gte: new Date(from) } },
      omit: { assumes: true, baseline: true },
    });

    return ruled.map((it) => {
      const own = commands.filter(({ hostId, characterId }) => hostId === it.hostId && characterId === it.finding.who);
      const attempts = own.map(({ seat, vehicleId, sentAt, open, rule }) => ({
        seat: seat && { vehicle: vehicleId!, seat },
        sentAt: +sentAt,
        isOpen: open === true,
        isByRule: rule !== null,
      }));
      return { ...it, ...this.verdictOn(it, it.rule, attempts) };
    });
  }

  private verdictOn(it: Case, rule: Rule, attempts: Attempt[]): Pick<Judged, "verdict" | "seat"> {
    const { hostId } = it;
    const live = this.desk.liveHosts.get(hostId);
    const finding = live?.tracked.find(
      (other) => other.id === it.finding.id && other.since === it.finding.since && isRaised(other),
    );
    const occupant = finding && live?.occupants.get(finding.who);
    if (!live || !finding || !occupant) return { verdict: "wait" };

    const { bootId, supports } = live.header;
    const { receivedAt } = live.progress;
    const calls = this.desk.calls.openOn(hostId, bootId).filter(({ characterId }) => characterId === finding.who);
    const verdict = decide(rule, {
      finding,
      occupant,
      attempts,
      calls: calls.map(({ calledAt }) => +calledAt),
      standstill: this.observe(it, live),
      reportedAt: receivedAt,
    });
    const canSend = !isStale(receivedAt, Date.now()) && supports.includes(remedyOf(rule.code)?.command ?? "");
    // A finding that comes and goes stays raised through the gaps.
    if (verdict === "send" && (!canSend || finding.goneAt !== undefined)) return { verdict: "wait" };
    return { verdict, seat: seatToFree(finding, occupant) };
  }

  private async send(judged: Judged): Promise<void> {
    const { hostId, finding, rule, seat } = judged;
    const order = { hostId, characterId: finding.who, seat, reason: `By the rule ${ruleName(rule)}.` };
    const isStillDue = async (tx: Tx): Promise<boolean> => {
      const [now] = await this.judge(tx, [{ hostId, finding }]);
      return now?.verdict === "send" && same(now.rule, rule) && same(now.seat, seat);
    };
    try {
      await orderRescue({ store: this.store, caller: MOTORPOOL }, this.desk, order, { rule, isStillDue });
    } catch (error) {
      // Someone else was first, or things have changed. The next run looks again.
      if (statusOf(error) !== 409 && statusOf(error) !== 404) throw error;
    }
  }
}

function isSetback(verdict: Verdict): verdict is RuleSetback {
  return verdict !== "send" && verdict !== "wait";
}
