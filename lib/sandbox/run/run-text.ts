import { explainFinding, type Names } from "@/lib/diagnosis/wording";
import { INVARIANTS } from "@/lib/possession/invariants";
import { nameOfRules } from "@/lib/possession/switches";
import { findingsOf, reportOf } from "../engine/report";
import type { Scenario } from "../scenario/schema";
import { secondsOf } from "../scenario/time";
import type { Run } from "./run";
import type { TraceRow } from "./trace";

/** A run as a person reads it: each decision, then how things stand at the end. */
export function runText({ title, rules, until }: Scenario, { simulation, trace }: Run): string {
  const { world, monitor } = simulation;
  const names: Names = { character: (id) => world.characters.get(id)!.name, vehicle: (id) => world.nameOfVehicle(id) };
  const states = Array.from(world.characters.values(), (who) => {
    const seat = world.seatOf(who);
    const holds = seat ? `, holding the ${seat.seat.toLowerCase()} seat of ${names.vehicle(seat.vehicle)}` : "";
    return `${who.name} is ${who.possession.state}${holds}`;
  });
  const findings = findingsOf(simulation, reportOf(simulation)).map(
    (finding) => `${finding.code}: ${explainFinding(finding, names).cause}`,
  );
  const violations = Array.from(
    monitor.violations.values(),
    ({ invariant, tick, who }) =>
      `${invariant}, first at ${secondsOf(tick)} s by ${names.character(who)}: ${INVARIANTS[invariant]}`,
  );
  const lines = [
    title,
    `Rules: ${nameOfRules(rules)}`,
    "",
    ...trace.flatMap(decisionLines),
    ...section(`At ${until} s`, states),
    ...section("Findings", findings),
    ...section("Broken invariants", violations),
  ];
  // Names and titles come from a file, and must not steer the terminal.
  return lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n");
}

function decisionLines({ at, who, event, from, to, reason, conditions, explanation }: TraceRow): string[] {
  const outcome = from === to ? `stays ${to}` : `${from} → ${to}`;
  const failed = conditions.find(({ held }) => !held);
  const indent = " ".repeat(11);
  return [
    `${at.toFixed(2).padStart(7)} s  ${who}  ${event}: ${outcome}${reason ? ` (${reason})` : ""}`,
    ...(failed ? [`${indent}Failed: ${failed.name}.`] : []),
    indent + explanation,
  ];
}

function section(heading: string, lines: string[]): string[] {
  return lines.length === 0 ? ["", `${heading}: none`] : ["", `${heading}:`, ...lines.map((line) => `  ${line}`)];
}
