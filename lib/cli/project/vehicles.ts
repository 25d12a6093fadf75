import { projectOfFolder, type DiskProject } from "@/lib/cli/disk-project";
import { printable } from "@/lib/cli/print";
import { findVehicles, type FoundVehicle } from "@/lib/formats/project/find-vehicles";

/** The exit status when a prefab cannot be used. */
export const UNUSABLE = 2;

export interface ProjectVehicles extends DiskProject {
  /** Those in and under the folder. */
  vehicles: FoundVehicle[];
  /** Those of the whole project. */
  all: FoundVehicle[];
}

/** A folder with no vehicle is an error, so that a mistyped one cannot pass a check. */
export async function vehiclesIn(dir: string): Promise<ProjectVehicles> {
  const opened = await projectOfFolder(dir);
  const { vehicles: all } = await findVehicles(opened.project);
  const vehicles = all.filter(({ path }) => opened.path === "" || path.startsWith(`${opened.path}/`));
  if (vehicles.length === 0)
    throw new Error(`No prefab in ${dir} has a component whose type ends in VehicleComponent.`);
  return { ...opened, vehicles, all };
}

export function printVehicle(status: string, path: string, lines: string[] = []): void {
  console.log(`${status.padEnd(9)} ${printable(path)}`);
  for (const line of lines) console.log(`${" ".repeat(12)}${printable(line)}`);
}

export function printTally(statuses: string[], dryRun = false): void {
  const counts = [...new Set(statuses)].map(
    (status) => `${statuses.filter((each) => each === status).length} ${status}`,
  );
  console.log(`\nVehicles: ${counts.join(", ")}.${dryRun ? " This was a dry run, so nothing was changed." : ""}`);
}
