import { parseArgs } from "node:util";
import { FINDING_CODES } from "@/lib/diagnosis/findings";
import { figure } from "../support/targets";
import { DETAILS, type Detail } from "./observer";
import { PLAYERS } from "./stage";
import { kindOf, runTrials } from "./trial";
import type { FaultKind } from "./truth";

/** The diagnosis is tuned on the seeds from 0 to 999, with `--seed`. Nothing is tuned on these. */
const FIRST_SEED = 1000;
const SECONDS_EACH = 900;

const { values } = parseArgs({ options: { seed: { type: "string" }, hours: { type: "string", default: "300" } } });
const seed = Number(values.seed ?? FIRST_SEED);
const servers = 2 * Math.ceil((Number(values.hours) * 3600) / (2 * PLAYERS * SECONDS_EACH));
const { playerHours, exits, cases, falseAlarms } = runTrials(seed, servers, SECONDS_EACH);

const share = (part: number, all: number): string => (all === 0 ? "-" : `${((100 * part) / all).toFixed(1)}%`);
const row = (name: string, ...cells: (string | number)[]): void =>
  console.log(name.padEnd(60) + cells.map((cell) => String(cell).padStart(8)).join(""));

console.log(`Seeds ${seed} to ${seed + servers - 1}: ${playerHours} player-hours, with ${exits} exits\n`);
row("In the queue within 10 s: someone who", "cases", ...DETAILS);
for (const [fault, found] of cases)
  row(
    `  ${fault} (${kindOf(fault).findings[0]})`,
    found.all,
    ...DETAILS.map((detail) => share(found[detail], found.all)),
  );
row("\nFalse alarms", "", ...DETAILS);
for (const code of FINDING_CODES) row(`  ${code}`, "", ...DETAILS.map((detail) => falseAlarms[detail].get(code) ?? 0));
console.log();

function percentFound(detail: Detail, counts: (kind: FaultKind) => boolean): number {
  const rows = [...cases].filter(([fault]) => counts(kindOf(fault))).map(([, found]) => found);
  return (100 * rows.reduce((sum, it) => sum + it[detail], 0)) / rows.reduce((sum, it) => sum + it.all, 0);
}

const seen = percentFound("least", ({ stuck }) => stuck === "seen");
figure("Least reports: stuck players found, where positions can show it", seen, "%", { atLeast: 95 });
figure(
  "Least reports: the same, with walls, refusals and lost vehicles",
  percentFound("least", ({ stuck }) => !!stuck),
  "%",
);
figure(
  "Full reports: stuck players found",
  percentFound("full", ({ stuck }) => !!stuck),
  "%",
  { atLeast: 95 },
);
for (const detail of DETAILS) {
  const all = [...falseAlarms[detail].values()].reduce((sum, count) => sum + count, 0);
  const name = `${detail === "least" ? "Least" : "Full"} reports: false alarms in 100 player-hours`;
  figure(name, (100 * all) / playerHours, "", { under: 1 });
}
