import type { Command } from "commander";
import { nameOfRules } from "@/lib/possession/switches";
import type { FuzzOptions } from "@/lib/sandbox/fuzz/fuzz";
import { readInput, writeOutput } from "./files";
import { rulesOption, wholeNumber } from "./options";
import { printJson, printWarnings } from "./print";

export function addSimCommands(program: Command): void {
  const sim = program.command("sim").description("run the sandbox, with no server or database");
  sim
    .command("run")
    .description("play a scenario file; exits 1 if its `expect` is not met")
    .argument("<file>")
    .option("--json", "print the result as JSON")
    .action(run);
  sim
    .command("fuzz")
    .description("play random steps and faults; exits 1, and writes a small scenario, if an invariant breaks")
    .option("--seed <n>", "the first run's seed", wholeNumber(0, 1_000_000_000), 1)
    .option("--runs <n>", "how many scenarios to play", wholeNumber(1, 1_000_000_000), 1000)
    .addOption(rulesOption("hardened"))
    .option("--out <file>", "where to write a failure (default: fuzz-SEED.json)")
    .action(runFuzzer);
}

async function run(file: string, { json }: { json?: boolean }): Promise<void> {
  const { checkScenarioSize, readScenario } = await import("@/lib/sandbox/scenario/read-scenario");
  const { play, resultOf } = await import("@/lib/sandbox/run/run");
  const { runText } = await import("@/lib/sandbox/run/run-text");
  const { unmetExpectations } = await import("@/lib/sandbox/run/expectation");

  const { scenario, warnings } = readScenario(await readInput(file, checkScenarioSize));
  printWarnings(warnings);
  const played = play(scenario);
  const result = resultOf(played);
  if (json) printJson(result);
  else console.log(runText(scenario, played));

  const unmet = unmetExpectations(scenario.expect ?? {}, result);
  if (unmet.length > 0) {
    console.error(["", "The result is not as expected:", ...unmet].join("\n"));
    process.exitCode = 1;
  } else if (scenario.expect && !json) {
    console.log("\nThe result is as expected.");
  }
}

async function runFuzzer({ out, ...options }: FuzzOptions & { out?: string }): Promise<void> {
  const { fuzz } = await import("@/lib/sandbox/fuzz/fuzz");
  const { play } = await import("@/lib/sandbox/run/run");
  const { runText } = await import("@/lib/sandbox/run/run-text");
  const { writeScenario } = await import("@/lib/sandbox/scenario/write-scenario");

  const { counterexample, ...counts } = fuzz(options);
  const played = Object.entries(counts).map(([what, count]) => `${what}: ${count.toLocaleString("en")}`);
  console.log(`Rules: ${nameOfRules(options.rules)}; ${played.join("; ")}.`);
  if (!counterexample) return console.log("No invariant broke.");

  const { scenario, seed } = counterexample;
  const file = out ?? `fuzz-${seed}.json`;
  console.log(`\n${runText(scenario, play(scenario))}\n`);
  await writeOutput(file, Buffer.from(writeScenario(scenario)));
  console.log(`Wrote ${file}.`);
  process.exitCode = 1;
}
