// How admins read and choose a host's rules.
import type { Outputs, ParsedInputs } from "@/lib/api/contract";
import type { Receipt } from "@/lib/api/contract/base";
import type { RuleChoice, VersionedRule } from "@/lib/api/contract/rules";
import { FINDING_CODES, type FindingCode } from "@/lib/diagnosis/findings";
import { choiceText, WEEK_MS, whyNoRule, type Rule, type RuleMode } from "@/lib/diagnosis/rules";
import { FINDING_TITLES } from "@/lib/diagnosis/wording";
import { same } from "@/lib/protocol/delta";
import { checkVersion } from "@/lib/server/core/changes/versions";
import { write, type Writer } from "@/lib/server/core/changes/write";
import type { RescueRule } from "@/lib/server/core/database/generated/client";
import { invalid, notFound } from "@/lib/server/core/errors";
import type { Desk } from "../desk";
import { requireRegistered } from "../registered-hosts";

function ruleFrom(code: FindingCode, row: RescueRule | undefined): VersionedRule {
  return { code, mode: (row?.mode ?? "staff") as RuleMode, seconds: row?.seconds ?? null, version: row?.version ?? 0 };
}

/** Refuses a choice that no rule may make. */
export function chosenRule({ code, mode, seconds }: RuleChoice): Rule {
  const objection = mode !== "staff" && whyNoRule(code);
  if (objection) throw invalid({ mode: `“${FINDING_TITLES[code]}” is always left to staff. ${objection}` });
  if (mode === "after" && seconds === undefined) throw invalid({ seconds: "Say how many seconds to wait." });
  return { code, mode, seconds: mode === "after" ? seconds! : null };
}

export async function listRules(desk: Desk, hostId: string): Promise<Outputs["rules"]["list"]> {
  const { ref, live } = await requireRegistered(desk, hostId);
  const rows = await desk.db.rescueRule.findMany({ where: { hostId } });
  const counts = await desk.db.hostCommand.groupBy({
    by: ["rule", "status"],
    where: { hostId, rule: { not: null }, sentAt: { gte: new Date(Date.now() - WEEK_MS) } },
    _count: true,
  });
  const sum = (groups: typeof counts): number => groups.reduce((total, { _count }) => total + _count, 0);
  const items = FINDING_CODES.map((code) => {
    const row = rows.find((it) => it.code === code);
    const sent = counts.filter(({ rule }) => rule === code);
    const failed = sent.filter(({ status }) => status === "failed" || status === "expired");
    return { ...ruleFrom(code, row), sent: sum(sent), failed: sum(failed) };
  });
  return { host: ref, supports: live?.header.supports ?? null, items };
}

export function setRule(writer: Writer, input: ParsedInputs["rules"]["set"]): Promise<Receipt> {
  const { hostId, version, reason } = input;
  const rule = chosenRule(input);
  const { code, ...wanted } = rule;
  return write(writer, async ({ tx }) => {
    const host = await tx.host.findUnique({ where: { id: hostId, removedAt: null } });
    if (!host) throw notFound(`No game server has the id “${hostId}”.`);
    // It begins as the default, so that its first change has a version like any other.
    const row = await tx.rescueRule.upsert({
      where: { hostId_code: { hostId, code } },
      create: { hostId, code },
      update: {},
    });
    const before = { mode: row.mode, seconds: row.seconds };
    if (same(before, wanted)) return { unchanged: "Nothing changed." };
    await checkVersion(tx, "RescueRule", {
      version,
      row,
      wanted,
      reliesOn: ["mode", "seconds"],
      read: () => ruleFrom(code, row),
      describe: (current) => ({
        mode: `chose to ${choiceText(current)}`,
        seconds: current.seconds === null ? "took away the wait" : `set the wait to ${current.seconds} s`,
      }),
    });
    await tx.rescueRule.update({ where: { id: row.id }, data: wanted });
    return {
      action: "rule.set",
      subjectId: hostId,
      summary: `Set the rule for “${FINDING_TITLES[code]}” on ${host.name}: ${choiceText(rule)}.`,
      reason,
      before: { code, ...before },
      after: rule,
    };
  });
}
