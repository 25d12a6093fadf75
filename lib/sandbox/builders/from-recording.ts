import { LEVEL_FOR_SEAT, type Level } from "@/lib/access/levels";
import { diagnose } from "@/lib/diagnosis/diagnose";
import { CALLED, type Finding, type FindingCode } from "@/lib/diagnosis/findings";
import { troubleAt } from "@/lib/diagnosis/recording/motion";
import { faultFrame, type Frame } from "@/lib/diagnosis/recording/recording";
import { FINDING_TITLES } from "@/lib/diagnosis/wording";
import type { Appearance } from "@/lib/layout/schemas";
import { rulesOf, switchesOf } from "@/lib/possession/switches";
import { holderOf, occupantsOf } from "@/lib/protocol/occupants";
import type { Report, ReportedVehicle } from "@/lib/protocol/report";
import type { Offsets } from "@/lib/vehicle/offsets";
import { SEATS } from "@/lib/vehicle/seats";
import { findingsOf, reportOf } from "../engine/report";
import { play } from "../run/run";
import { SCENARIO_FORMAT } from "../scenario/limits";
import type { Scenario, Shapes, VehiclePlan } from "../scenario/schema";
import { centerOf, gapsIn, notesOnRules, planReported, rulesFor } from "./from-report";
import { withAccessOf, type FleetVehicle } from "./placement";
import { RecordedReenactment } from "./recorded-reenactment";
import type { ReportExcerpt } from "./reenactment";

/** How long before the trouble began the scenario takes up the recording. */
const LEAD_MS = 5000;
const MAX_TITLE_LENGTH = 120;

/** What a run of reports only suggests, the sandbox knows for a fact, under another name. */
const ALSO_SHOWN_AS: Partial<Record<FindingCode, FindingCode>> = {
  falling: "unsafe-position",
  "missing-pawn": "unavailable",
  "under-vehicle": "unsafe-position",
  "overlapping-players": "unsafe-position",
};

/** What the API calls a replay. */
export interface RecordingSource {
  host: { name: string };
  who: string;
  code: FindingCode;
  frames: Frame[];
  exit: { at: number; seenAt: unknown } | null;
  characters: { id: string; name: string }[];
  vehicles: { id: string; name: string; modelId: string | null; offsets: Offsets | null }[];
  models: { id: string; appearance: Appearance | null }[];
}

export interface RecordedScenario {
  scenario: Scenario;
  notes: string[];
  /** Whether it starts before the finding and ends in it. */
  showsFault: boolean;
}

/** A scenario that sets the scene as it was some seconds before a finding, and then does what the recording shows. */
export function scenarioFromRecording(source: RecordingSource): RecordedScenario {
  const { who, code, exit } = source;
  const fault = faultFrame(source.frames);
  const first = source.frames.findLast(({ at }) => at <= troubleAt(source) - LEAD_MS) ?? source.frames[0]!;
  const frames = source.frames.filter(({ at }) => at >= first.at && at <= fault.at).map(withoutImpossible);

  const known = new Map(source.vehicles.map((it) => [it.id, fleetVehicle(it, source.models, frames)]));
  const nameOf = (id: string): string => source.characters.find((it) => it.id === id)?.name ?? id;
  const anchor = frames.findLast(({ report }) => occupantsOf(report).get(who)?.character.pawn) ?? frames[0]!;
  const center = centerOf(anchor.report, occupantsOf(anchor.report).get(who));
  const excerptOf = (report: Report): ReportExcerpt => ({
    // The sandbox follows the first.
    people: [...occupantsOf(report).values()].sort(
      (a, b) => Number(b.character.id === who) - Number(a.character.id === who),
    ),
    reported: report.vehicles,
    findings: findingsIn(report, known),
    center,
    nameOf,
  });
  const [opening, ending] = [excerptOf(frames[0]!.report), excerptOf(frames.at(-1)!.report)];

  const shapes: Shapes = { shapes: {}, appearances: {} };
  const planOf = (vehicle: ReportedVehicle): VehiclePlan =>
    planReported(vehicle, known.get(vehicle.id)!, center, shapes);
  const isThere = (id: string): boolean => opening.people.some(({ character }) => character.id === id);
  const everyone = [...opening.people, ...ending.people];
  const switches = switchesOf(rulesFor(everyone, [...opening.findings, ...ending.findings]));
  const start: Scenario = {
    format: SCENARIO_FORMAT,
    title: [...`${FINDING_TITLES[code]}: ${nameOf(who)} on ${source.host.name}`].slice(0, MAX_TITLE_LENGTH).join(""),
    // A game that put someone out into trouble did not test the place.
    rules: rulesOf({ ...switches, skipsExitCheck: switches.skipsExitCheck || Boolean(exit?.seenAt) }),
    settings: { ...fault.report.settings, bottomless: true },
    characters: {},
    vehicles: Object.fromEntries(opening.reported.map((it) => [it.id, withAccessOf(planOf(it), isThere)])),
    ...shapes,
    steps: [],
    until: 0,
  };

  const reenactment = new RecordedReenactment(start, opening);
  reenactment.perform();
  const takenUpAt = reenactment.scenario.until;
  reenactment.follow({ frames, ending, who, code, planOf });
  const { scenario, notes } = reenactment;

  const { simulation } = play(scenario);
  // A call is the player's word, which no steps could bring about.
  const isReproduced =
    code === CALLED ||
    findingsOf(simulation, reportOf(simulation)).some(
      (it) => it.who === who && (it.code === code || it.code === ALSO_SHOWN_AS[code]),
    );
  const seconds = Math.round((fault.at - first.at) / 1000);
  const vehicles = new Map(frames.flatMap(({ report }) => report.vehicles.map((it) => [it.id, it])));
  return {
    scenario,
    showsFault: isReproduced && first !== fault,
    notes: [
      first === fault
        ? "Nothing was recorded before the fault, so the steps are one way to it."
        : `The first ${Math.round(takenUpAt)} s set the scene. The steps then follow the recording from ${seconds} s before the fault.`,
      "A recording has no map and no grants. The ground is taken to be flat, and whoever sat in a seat to have access.",
      ...notesOnRules(everyone),
      ...[...vehicles.values()].flatMap((vehicle) => gapsIn(vehicle, known.get(vehicle.id))),
      ...notes,
      ...(isReproduced ? [] : [`These steps do not reproduce “${FINDING_TITLES[code]}” for ${nameOf(who)}.`]),
    ],
  };
}

/** A scenario has no place for these, so they stay where they last were. */
function withoutImpossible(frame: Frame, index: number, frames: Frame[]): Frame {
  const isPossible = ({ report }: Frame): boolean =>
    !report.vehicles.some((it) => it.impossible) && !report.characters.some((it) => it.pawn?.impossible);
  return { ...(frames.slice(0, index + 1).findLast(isPossible) ?? frame), at: frame.at };
}

function findingsIn(report: Report, known: Map<string, FleetVehicle>): Finding[] {
  return diagnose(report, { mayEnter: () => undefined, offsetsOf: (id) => known.get(id)?.offsets ?? undefined })
    .findings;
}

function fleetVehicle(
  { id, name, modelId, offsets }: RecordingSource["vehicles"][number],
  models: RecordingSource["models"],
  frames: Frame[],
): FleetVehicle {
  const sightings = frames.flatMap(({ report }) => report.vehicles.filter((vehicle) => vehicle.id === id));
  // The driver's seat comes last, since its level covers the other.
  const grants = SEATS.toReversed().flatMap((seat) =>
    sightings.flatMap((vehicle): [string, Level][] => {
      const holder = holderOf(vehicle, seat);
      return holder === null ? [] : [[holder, LEVEL_FOR_SEAT[seat]]];
    }),
  );
  const appearance = models.find((model) => model.id === modelId)?.appearance;
  return { id, name, offsets, appearance, owner: null, grants: Object.fromEntries(grants) };
}
