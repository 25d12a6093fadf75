import { diagnose } from "@/lib/diagnosis/diagnose";
import type { Finding } from "@/lib/diagnosis/findings";
import { occupantsOf, vehicleOf, type Occupant } from "@/lib/protocol/occupants";
import type { Report, ReportedVehicle } from "@/lib/protocol/report";
import { FINDING_TITLES } from "@/lib/diagnosis/wording";
import { rulesOf, switchesOf, type Rules } from "@/lib/possession/switches";
import { distance, rounded, subtract, ZERO, type Vec3 } from "@/lib/space/vector";
import { bodyOf, newVehicle } from "../engine/entities";
import { restingPlace } from "../engine/faults";
import { findingsOf, reportOf } from "../engine/report";
import { play } from "../run/run";
import { SCENARIO_FORMAT } from "../scenario/limits";
import type { Scenario, VehiclePlan } from "../scenario/schema";
import { planVehicle, withAccessOf, type FleetVehicle } from "./placement";
import type { Shapes } from "../scenario/schema";
import { reenact } from "./reenactment";

/** How much of a host's world goes into the scenario, around the character in question. */
const RADIUS = 900;
const MAX_VEHICLES = 12;
const MAX_BYSTANDERS = 24;

export interface ReportSource {
  report: Report;
  who: string;
  title: string;
  /** Those of `vehiclesAround` that the fleet knows. */
  vehicles: FleetVehicle[];
  nameOf?(character: string): string | undefined;
}

/** The vehicles that a scenario about this character will hold: its own, then the nearest. */
export function vehiclesAround(report: Report, who: string): ReportedVehicle[] {
  const occupant = occupantsOf(report).get(who);
  const center = centerOf(report, occupant);
  const away = ({ id, position }: ReportedVehicle): number =>
    occupant?.seats.some(({ vehicle }) => vehicle === id) ? -1 : distance(position, center);
  return report.vehicles
    .filter((vehicle) => away(vehicle) <= RADIUS)
    .sort((a, b) => away(a) - away(b))
    .slice(0, MAX_VEHICLES);
}

/**
 * A report has no history and a scenario is steps, so this finds steps that end as the report has it. The notes say
 * what had to be assumed, and name each finding that the steps do not bring about.
 */
export function scenarioFromReport(source: ReportSource): { scenario: Scenario; notes: string[] } {
  const { report, who, title } = source;
  const known = new Map(source.vehicles.map((vehicle) => [vehicle.id, vehicle]));
  const occupants = occupantsOf(report);
  const center = centerOf(report, occupants.get(who));
  const reported = vehiclesAround(report, who);
  const people = occupantsAround(occupants, who, reported, center);
  const nameOf = (id: string): string => source.nameOf?.(id) ?? occupants.get(id)?.character.name ?? id;
  const findings = diagnose(report, {
    mayEnter: () => undefined,
    offsetsOf: (id) => known.get(id)?.offsets ?? undefined,
  }).findings.filter((finding) => people.has(finding.who));

  const shapes: Shapes = { shapes: {}, appearances: {} };
  const plans = reported.map((vehicle): [string, VehiclePlan] => {
    const plan = planReported(vehicle, known.get(vehicle.id) ?? standIn(vehicle), center, shapes);
    return [vehicle.id, withAccessOf(plan, (id) => people.has(id))];
  });
  const start: Scenario = {
    format: SCENARIO_FORMAT,
    title,
    rules: rulesFor([...people.values()], findings),
    settings: report.settings,
    characters: {},
    vehicles: Object.fromEntries(plans),
    ...shapes,
    steps: [],
    until: 0,
  };
  const { scenario, notes } = reenact(start, { people: [...people.values()], reported, findings, center, nameOf });

  const { simulation } = play(scenario);
  const reproduced = findingsOf(simulation, reportOf(simulation));
  const missing = findings.filter(({ who, code }) => !reproduced.some((it) => it.who === who && it.code === code));
  return {
    scenario,
    notes: [
      "A report has no map and no history. The ground is taken to be flat, and the steps are one way to this moment.",
      ...notesOnRules([...people.values()]),
      ...reported.flatMap((vehicle) => gapsIn(vehicle, known.get(vehicle.id))),
      ...notes,
      ...missing.map(({ who, code }) => `These steps do not reproduce “${FINDING_TITLES[code]}” for ${nameOf(who)}.`),
    ],
  };
}

export function centerOf(report: Report, occupant: Occupant | undefined): Vec3 {
  const own = occupant && report.vehicles.find(({ id }) => id === vehicleOf(occupant));
  return own?.position ?? occupant?.character.pawn?.position ?? ZERO;
}

/** The character itself, whoever holds a seat of these vehicles, and the nearest on foot. */
function occupantsAround(
  occupants: Map<string, Occupant>,
  who: string,
  vehicles: ReportedVehicle[],
  center: Vec3,
): Map<string, Occupant> {
  const away = ({ character: { pawn } }: Occupant): number =>
    pawn && !pawn.parent ? distance(pawn.position, center) : Infinity;
  const bystanders = [...occupants.values()]
    .filter((occupant) => away(occupant) <= RADIUS)
    .sort((a, b) => away(a) - away(b))
    .slice(0, MAX_BYSTANDERS);
  const ids = [
    who,
    ...vehicles.flatMap(({ driver, passenger }) => [driver, passenger]),
    ...bystanders.map(({ character }) => character.id),
  ];
  return new Map(ids.flatMap((id) => (id !== null && occupants.has(id) ? [[id, occupants.get(id)!]] : [])));
}

/** Of a vehicle that the fleet does not know, whoever is in it is taken to belong there. */
function standIn({ id, driver, passenger }: ReportedVehicle): FleetVehicle {
  return { id, owner: driver, grants: passenger === null ? {} : { [passenger]: "Passenger" } };
}

export function planReported(
  reported: ReportedVehicle,
  known: FleetVehicle,
  center: Vec3,
  shapes: Shapes,
): VehiclePlan {
  const offsets = reported.offsets ?? known.offsets;
  const angles = rounded(reported.angles);
  const onWheels = planVehicle({ ...known, offsets }, subtract(reported.position, center), shapes);
  const plan = { ...onWheels, angles, scale: reported.scale };
  return { ...plan, position: restingPlace(newVehicle(reported.id, plan, bodyOf(plan, shapes.shapes)), angles) };
}

export function gapsIn({ id, offsets }: ReportedVehicle, known: FleetVehicle | undefined): string[] {
  const gaps = [
    ...(known?.appearance ? [] : ["shape"]),
    ...(offsets || known?.offsets ? [] : ["offsets"]),
    ...(known ? [] : ["grants"]),
  ];
  if (gaps.length === 0) return [];
  return [
    `An ordinary car stands in for the unknown ${new Intl.ListFormat("en").format(gaps)} of ${known?.name ?? id}.`,
  ];
}

function isStateless(people: Occupant[]): boolean {
  return people.some(({ character }) => character.connected && character.state === undefined);
}

export function notesOnRules(people: Occupant[]): string[] {
  return isStateless(people) ? ["The game server reports no states, so it is taken to run the game as shipped."] : [];
}

/** No report names the host's rules. These are the fewest switches that explain what it shows. */
export function rulesFor(people: Occupant[], findings: Finding[]): Rules {
  const shows = (code: Finding["code"]): boolean => findings.some((finding) => finding.code === code);
  const base = switchesOf(isStateless(people) ? "as-shipped" : "hardened");
  return rulesOf({
    ...base,
    keepsSeatOnDisconnect: base.keepsSeatOnDisconnect || shows("ghost-occupant"),
    teleportsInSeat: base.teleportsInSeat || shows("off-seat"),
    pawnTakesInputInSeat: shows("double-authority"),
    skipsExitCheck: base.skipsExitCheck && !shows("exit-blocked"),
  });
}
