import type { Inspection } from "@/lib/api/contract/desk";
import { diagnose, oneForEachGhost } from "@/lib/diagnosis/diagnose";
import { isLikely } from "@/lib/diagnosis/findings";
import { byUrgency, isPresent, isRaised } from "@/lib/diagnosis/queue";
import type { Report } from "@/lib/protocol/report";
import { readCalls } from "./calls";
import type { Desk } from "./desk";
import type { LiveHost } from "./live-host";
import { requireReporting } from "./registered-hosts";
import { recordedCharacter } from "./past-players";
import { readRescues } from "./rescues";
import { characterIn, identityIn } from "./views";

const SHOWN_FOR_MS = 10 * 60_000;

/** The vehicles that a character is in, holds a seat of or has a finding with, and everyone in them. */
function excerptFor({ report, occupants, tracked }: LiveHost, who: string): Report {
  const occupant = occupants.get(who);
  const ties = [...(occupant?.seats ?? []), ...tracked.filter((finding) => finding.who === who && isPresent(finding))];
  const vehicles = report.vehicles.filter(
    ({ id }) => id === occupant?.parent?.id || ties.some(({ vehicle }) => vehicle === id),
  );
  const ids = new Set([who, ...vehicles.flatMap(({ driver, passenger }) => [driver, passenger])]);
  return { ...report, vehicles, characters: report.characters.filter(({ id }) => ids.has(id)) };
}

/** It also answers for someone who has left, as a ghost does the moment that it is rescued. */
export async function inspect(desk: Desk, hostId: string, who: string): Promise<Inspection> {
  const own = { hostId, characterId: who };
  const recent = { gt: new Date(Date.now() - SHOWN_FOR_MS) };
  const [[rescue = null], [call = null]] = await Promise.all([
    readRescues(desk.db, { ...own, sentAt: recent }, 1),
    readCalls(desk.db, { ...own, OR: [{ endedAt: null }, { endedAt: recent }] }, 1),
  ]);
  const { host, live, revoked } = await requireReporting(desk, hostId);
  const report = excerptFor(live, who);
  const timeline = live.timelines.of(who);
  const characterIds = new Set([
    who,
    ...report.vehicles.flatMap(({ driver, passenger }) => [driver ?? who, passenger ?? who]),
  ]);
  const vehicleIds = new Set([
    ...report.vehicles.map(({ id }) => id),
    ...report.characters.flatMap(({ pawn }) => pawn?.parent ?? []),
    ...timeline.flatMap((entry) => ("vehicle" in entry ? entry.vehicle : [])),
  ]);

  const { fleet } = desk;
  await Promise.all([
    fleet.load([live.occupants.get(who) ?? []].flat(), []),
    fleet.characters.fetch(characterIds),
    fleet.vehicles.fetch(vehicleIds),
  ]);
  const findings = live.tracked.filter((finding) => finding.who === who && isRaised(finding)).sort(byUrgency);
  const { unknowns } = diagnose(report, fleet);
  const identity = identityIn(live, who);
  const steamId = fleet.characters.get(who)?.steamId ?? identity?.steamId ?? null;
  const isNamed = identity?.name || fleet.characters.get(who);
  const character = { ...(isNamed ? characterIn(live, fleet, who) : await recordedCharacter(desk, who)), steamId };
  return {
    host: { ...host, bootId: live.header.bootId, supports: revoked ? [] : live.header.supports, revoked },
    character,
    report,
    names: Array.from(characterIds, (id) => characterIn(live, fleet, id)),
    vehicles: Array.from(vehicleIds, (id) => {
      const { model = null, offsets = null } = fleet.vehicles.get(id) ?? {};
      return { ...fleet.vehicle(id), model, offsets };
    }),
    findings: oneForEachGhost(findings, live.occupants.get(who)).map((it) => ({ ...it, likely: isLikely(it.code) })),
    cannotTell: unknowns.filter((unknown) => unknown.who === who).map(({ code }) => code),
    timeline,
    rescue,
    call,
  };
}
