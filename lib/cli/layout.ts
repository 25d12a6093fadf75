import { InvalidArgumentError, Option, type Command } from "commander";
import { sizeOf } from "@/lib/space/box";
import { calibratedBounds, firstCalibration, sizeWarning, withLength, withScale } from "@/lib/layout/calibrate";
import { AXES, type Axis } from "@/lib/layout/calibration";
import type { PrefabReport } from "@/lib/layout/check-prefab";
import type { VehicleGeometry } from "@/lib/layout/geometry";
import { printColumns, printJson, printWarnings } from "./print";
import { checkLines, verdictWord } from "./print-checks";

interface CheckOptions {
  model?: string;
  up?: Axis;
  forward?: Axis;
  scale?: number;
  length?: number;
  json?: boolean;
}

export function addLayoutCommands(program: Command): void {
  program
    .command("layout")
    .description("check a seat layout")
    .command("check")
    .description("check a prefab's offsets, and exit 1 if a check fails")
    .argument("<prefab>")
    .option("--model <file>", "check against this mesh or .vmdl, and not what the prefab names")
    .addOption(new Option("--up <axis>", "the model's axis that points up").choices(AXES))
    .addOption(new Option("--forward <axis>", "the model's axis that points forward").choices(AXES))
    .addOption(new Option("--scale <factor>", "multiply the model's size").argParser(positive).conflicts("length"))
    .option("--length <inches>", "scale the model to this true length", positive)
    .option("--json", "print JSON")
    .action(check);
}

function positive(text: string): number {
  const value = Number(text);
  if (!(value > 0 && value <= 100_000)) throw new InvalidArgumentError("Give a number above 0, up to 100000.");
  return value;
}

/** The designer's first guess at the calibration, with whatever the options say in its place. */
async function openModel(file: string, { up, forward, scale, length }: CheckOptions): Promise<VehicleGeometry> {
  const { readShapeFile } = await import("./model-files");
  const { shape, isAsInGame, warnings } = await readShapeFile(file);
  const guess = firstCalibration(shape, isAsInGame);
  const turned = { ...guess, up: up ?? guess.up, forward: forward ?? guess.forward };
  if (turned.up[1] === turned.forward[1]) {
    throw new Error(
      `Up is ${turned.up} and forward is ${turned.forward}. Give different axes with --up and --forward.`,
    );
  }
  const calibration = length ? withLength(shape, turned, length) : withScale(turned, scale ?? guess.scale);

  const guesses = [
    !up && guess.up !== "+z" && `--up ${guess.up}`,
    !forward && guess.forward !== "+x" && `--forward ${guess.forward}`,
    !scale && !length && guess.scale !== 1 && `--scale ${guess.scale}`,
  ].filter(Boolean);
  if (guesses.length > 0) warnings.push(`Going by the model's size, it is checked with ${guesses.join(" ")}.`);
  const implausible = sizeWarning(sizeOf(calibratedBounds(shape, calibration)));
  printWarnings(implausible ? [...warnings, implausible] : warnings);
  return (await import("@/lib/layout/geometry")).shapeGeometry(shape, calibration);
}

function printReport({ checks, trials }: PrefabReport): void {
  printColumns(
    checks.flatMap((check) =>
      checkLines(check).map((line, index) => [index === 0 ? verdictWord(check.verdict) : "", line]),
    ),
  );
  const trapping = trials.filter((trial) => trial.verdict === "fail");
  console.log(`\nBoth can get out in ${trials.length - trapping.length} of ${trials.length} parking trials.`);
  printColumns(trapping.map(({ title, message }) => [`  ${title}`, message]));
  const count = (wanted: string): number => checks.filter(({ verdict }) => verdict === wanted).length;
  console.log(`\nChecks: ${count("pass")} passed, ${count("warn")} warned, ${count("fail")} failed.`);
}

async function reportOn(file: string, options: CheckOptions): Promise<PrefabReport> {
  const { prefab, project } = await (await import("./prefab-files")).openPrefabFile(file);
  if (options.model !== undefined) {
    printWarnings(prefab.warnings);
    return (await import("@/lib/layout/check-prefab")).checkPrefab(prefab, await openModel(options.model, options));
  }
  const [{ checkVehicle }, { loadDraco }] = await Promise.all([
    import("@/lib/layout/measure-vehicle"),
    import("./model-files"),
  ]);
  const { report, problem, warnings } = await checkVehicle(prefab, project, loadDraco);
  printWarnings(warnings);
  if (!report) throw new Error(problem!);
  return report;
}

async function check(file: string, options: CheckOptions): Promise<void> {
  const { model, json, ...calibrating } = options;
  const [stray] = Object.keys(calibrating);
  if (stray && !model) throw new Error(`--${stray} describes a model. Give one with --model.`);
  const report = await reportOn(file, options);
  if (json) printJson(report);
  else printReport(report);
  if (report.verdict === "fail") process.exitCode = 1;
}
