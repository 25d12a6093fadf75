import { loadDraco } from "@/lib/cli/model-files";
import { printJson, printWarnings } from "@/lib/cli/print";
import { checkLines, verdictWord } from "@/lib/cli/print-checks";
import type { FoundVehicle } from "@/lib/formats/project/find-vehicles";
import type { Project } from "@/lib/formats/project/project";
import { checkVehicle, type CheckedVehicle } from "@/lib/layout/measure-vehicle";
import { faultsOf, worstVerdict } from "@/lib/layout/verdict";
import { printTally, printVehicle, UNUSABLE, vehiclesIn } from "./vehicles";

const OUTCOMES = { pass: "passed", warn: "warned", fail: "failed" };

function check(vehicle: FoundVehicle, project: Project): CheckedVehicle | Promise<CheckedVehicle> {
  const unusable = (problem: string): CheckedVehicle => ({ report: null, problem, warnings: [] });
  if ("problem" in vehicle) return unusable(vehicle.problem);
  return checkVehicle(vehicle.prefab, project, loadDraco).catch((error: Error) => unusable(error.message));
}

export async function checkProject(dir: string, { json }: { json?: boolean }): Promise<void> {
  const { project, vehicles } = await vehiclesIn(dir);
  const results = [];
  for (const vehicle of vehicles) {
    const { path, name } = vehicle;
    const { report, problem, warnings } = await check(vehicle, project);
    results.push({ path, name, ...(report ?? { verdict: null, checks: [], trials: [] }), problem, warnings });
    if (!json && report) printVehicle(verdictWord(report.verdict), path, faultsOf(report.checks).flatMap(checkLines));
    if (!json && problem) printVehicle("UNUSABLE", path, [problem]);
    printWarnings(warnings.map((warning) => `${path}: ${warning}`));
  }

  const isUsable = results.every(({ problem }) => !problem);
  const verdict = isUsable ? worstVerdict(results.flatMap(({ checks }) => checks)) : "fail";
  if (json) printJson({ verdict, vehicles: results });
  else printTally(results.map(({ verdict }) => (verdict ? OUTCOMES[verdict] : "could not be checked")));
  if (verdict === "fail") process.exitCode = isUsable ? 1 : UNUSABLE;
}
