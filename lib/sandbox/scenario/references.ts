import { declarationsOf } from "./declarations";
import type { AccessPlan, Scenario, VehiclePlan } from "./schema";

/** A problem for each id that the scenario uses and never declares. */
export function unknownIds(scenario: Scenario): string[] {
  const declarations = declarationsOf(scenario);
  const declared = {
    character: declarations.characters,
    vehicle: declarations.vehicles,
    obstacle: declarations.obstacles,
    shape: new Set(Object.keys(scenario.shapes ?? {})),
  };
  const problems: string[] = [];

  function check(path: string, kind: keyof typeof declared, id: string | null | undefined): void {
    if (id == null || declared[kind].has(id)) return;
    problems.push(`${path} names the ${kind} ${JSON.stringify(id)}, which the scenario never declares.`);
  }

  function checkAccess(path: string, { owner, ownerGroup, grants }: AccessPlan): void {
    if (owner && ownerGroup) problems.push(`${path} has an owner and an ownerGroup. A vehicle has one or the other.`);
    for (const who of ownerGroup?.members ?? []) check(`${path}.ownerGroup.members`, "character", who);
    check(`${path}.owner`, "character", owner);
    for (const who of Object.keys(grants ?? {})) check(`${path}.grants`, "character", who);
  }

  function checkVehicle(path: string, vehicle: VehiclePlan): void {
    if (!vehicle.shape && !vehicle.size) problems.push(`${path}.size is missing. A vehicle needs a size or a shape.`);
    check(`${path}.shape`, "shape", vehicle.shape);
    checkAccess(path, vehicle);
  }

  for (const [id, vehicle] of Object.entries(scenario.vehicles)) checkVehicle(`vehicles.${id}`, vehicle);
  for (const id of Object.keys(scenario.appearances ?? {})) check("appearances", "shape", id);
  for (const [index, step] of scenario.steps.entries()) {
    const path = `steps[${index}]`;
    if ("who" in step) check(`${path}.who`, "character", step.who);
    if ("vehicle" in step) check(`${path}.vehicle`, "vehicle", step.vehicle);
    if (step.do === "removeObstacle") check(`${path}.id`, "obstacle", step.id);
    if (step.do === "setAccess") checkAccess(path, step);
    if (step.do === "addVehicle") checkVehicle(path, step);
  }
  const expected: { characters?: unknown; vehicles?: unknown } = scenario.expect ?? {};
  for (const id of Object.keys(expected.characters ?? {})) check("expect.characters", "character", id);
  for (const id of Object.keys(expected.vehicles ?? {})) check("expect.vehicles", "vehicle", id);
  return problems;
}
