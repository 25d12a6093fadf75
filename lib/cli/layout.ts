import { InvalidArgumentError, Option, type Command } from "commander";
import { checkPrefabSize } from "@/lib/formats/prefab/limits";
import { sizeOf } from "@/lib/layout/bounds";
import { calibratedBounds, guessCalibration, sizeWarning, withLength, withScale } from "@/lib/layout/calibrate";
import { AXES, type Axis } from "@/lib/layout/calibration";
import type { CalibratedShape, PrefabReport } from "@/lib/layout/check-prefab";
import { engineVector, PROPERTY_NAMES } from "@/lib/layout/vector-text";
import { readInput } from "./files";
import { printColumns, printJson, printWarnings } from "./print";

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
    .option("--model <file>", "check against this mesh, and not the prefab's box colliders")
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
async function openModel(file: string, { up, forward, scale, length }: CheckOptions): Promise<CalibratedShape> {
  const { readShapeFile } = await import("./model-files");
  const { shape, warnings } = await readShapeFile(file);
  const guess = guessCalibration(shape);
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
  return { shape, calibration };
}

function printReport({ checks, trials }: PrefabReport): void {
  printColumns(
    checks.flatMap(({ verdict, message, offset, fix }) => [
      [verdict === "pass" ? "ok" : verdict.toUpperCase(), message],
      ...(fix ? [["", `To mend it, set ${PROPERTY_NAMES[offset]} to ${engineVector(fix)}.`]] : []),
    ]),
  );
  const trapping = trials.filter((trial) => trial.verdict === "fail");
  console.log(`\nBoth can get out in ${trials.length - trapping.length} of ${trials.length} parking trials.`);
  printColumns(trapping.map(({ title, message }) => [`  ${title}`, message]));
  const count = (wanted: string): number => checks.filter(({ verdict }) => verdict === wanted).length;
  console.log(`\nChecks: ${count("pass")} passed, ${count("warn")} warned, ${count("fail")} failed.`);
}

async function check(file: string, options: CheckOptions): Promise<void> {
  const { model, json, ...calibrating } = options;
  const [stray] = Object.keys(calibrating);
  if (stray && !model) throw new Error(`--${stray} describes a model. Give one with --model.`);
  const [{ readPrefab }, { checkPrefab }] = await Promise.all([
    import("@/lib/formats/prefab/read-prefab"),
    import("@/lib/layout/check-prefab"),
  ]);
  const prefab = readPrefab(await readInput(file, checkPrefabSize));
  if (prefab.problem) throw new Error(`${prefab.problem} There is no layout to check.`);
  printWarnings(prefab.warnings);
  const report = checkPrefab(prefab, model === undefined ? undefined : await openModel(model, options));
  if (json) printJson(report);
  else printReport(report);
  if (report.verdict === "fail") process.exitCode = 1;
}
