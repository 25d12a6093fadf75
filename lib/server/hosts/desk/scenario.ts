import type { Outputs } from "@/lib/api/contract";
import { byUrgency, isRaised } from "@/lib/diagnosis/queue";
import { FINDING_TITLES } from "@/lib/diagnosis/wording";
import { scenarioFromRecording } from "@/lib/sandbox/builders/from-recording";
import { scenarioFromReport, vehiclesAround } from "@/lib/sandbox/builders/from-report";
import { conflict } from "@/lib/server/core/errors";
import { replayOfFinding } from "@/lib/server/hosts/recordings/replays";
import { forSandbox } from "@/lib/server/hosts/sandbox-vehicle";
import { readStateVehicles } from "@/lib/server/hosts/state/page";
import { layoutOf } from "@/lib/server/models/read";
import type { Desk } from "./desk";
import { requireReporting } from "./registered-hosts";
import { characterIn } from "./views";

const MAX_TITLE_LENGTH = 120;

/**
 * A scenario of a character's present situation on a host. It starts before their worst finding if the recording of that
 * leads to it. Otherwise it is made from the latest report, with the shapes and grants that the fleet adds.
 */
export async function scenarioOf(desk: Desk, hostId: string, who: string): Promise<Outputs["desk"]["scenario"]> {
  const { host, live } = await requireReporting(desk, hostId);
  const { fleet } = desk;
  await fleet.characters.fetch([who, ...live.occupants.keys()]);
  const nameOf = (id: string): string => characterIn(live, fleet, id).name;
  if (!live.occupants.has(who))
    throw conflict(`${nameOf(who)} is no longer on ${host.name}, so there is nothing to show.`);

  const [worst] = live.tracked.filter((finding) => finding.who === who && isRaised(finding)).sort(byUrgency);
  const replay =
    worst &&
    (await replayOfFinding(desk, {
      hostId,
      characterId: who,
      code: worst.code,
      at: new Date(worst.since).toISOString(),
    }));
  const recorded = replay && scenarioFromRecording(replay);
  if (recorded?.showsFault) return { scenario: recorded.scenario, notes: recorded.notes };

  const around = vehiclesAround(live.report, who).map(({ id }) => id);
  const vehicles = await readStateVehicles(desk.db, around);
  const layouts = await desk.db.layoutRevision.findMany({
    where: { publishedAs: { id: { in: vehicles.flatMap(({ model }) => model?.id ?? []) } } },
  });
  const appearances = new Map(layouts.map((layout) => [layout.modelId, layoutOf(layout).appearance]));
  const groupRows = await desk.db.group.findMany({
    where: { removedAt: null },
    include: { memberships: { where: { endedAt: null, characterId: { in: [...live.occupants.keys()] } } } },
  });
  const groups = new Map(
    groupRows.map(({ id, name, memberships }) => [
      id,
      { name, members: memberships.map(({ characterId }) => characterId) },
    ]),
  );

  const title = `${worst ? `${FINDING_TITLES[worst.code]}: ` : ""}${nameOf(who)} on ${host.name}`;
  return scenarioFromReport({
    report: live.report,
    who,
    title: [...title].slice(0, MAX_TITLE_LENGTH).join(""),
    vehicles: vehicles.map((vehicle) => forSandbox(vehicle, { appearances, groups }, Date.now())),
    nameOf,
  });
}
