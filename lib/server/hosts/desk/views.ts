// A host's latest report as the pages show it, with the fleet's names.
import { SEATS, type Seat } from "@/lib/vehicle/seats";
import type {
  Presence,
  ReportSummary,
  QueueItem,
  ReportingHost,
  VehicleSeats,
  ReportedRef,
} from "@/lib/api/contract/desk";
import { holderOf, type Occupant } from "@/lib/protocol/occupants";
import { isLikely } from "@/lib/diagnosis/findings";
import { byUrgency, isQueued } from "@/lib/diagnosis/queue";
import type { ReportedVehicle } from "@/lib/protocol/report";
import type { FleetMirror } from "./fleet-mirror";
import type { LiveHost } from "./live-host";
import type { Identity } from "./timelines";

type HostState = Pick<LiveHost, "header" | "report" | "tracked" | "occupants" | "timelines">;

export function summaryOf({ header: { bootId, sequence, blindSpots }, report }: HostState): ReportSummary {
  const players = report.characters.filter(({ connected }) => connected).length;
  return { bootId, sequence, blindSpots, players, vehicles: report.vehicles.length };
}

/** What the host calls a character, or did before they left. */
export function identityIn({ occupants, timelines }: HostState, id: string): Identity | undefined {
  const listed = occupants.get(id)?.character;
  return listed?.connected ? listed : (timelines.lastKnownAs(id) ?? listed);
}

export function characterIn(live: HostState, fleet: FleetMirror, id: string): ReportedRef {
  return fleet.character(id, identityIn(live, id)?.name);
}

export function queueOf(live: HostState, fleet: FleetMirror): QueueItem[] {
  return live.tracked
    .filter(isQueued)
    .sort(byUrgency)
    .map(({ id, who, code, cause, vehicle, seat, since, words, setback }) => ({
      id,
      character: characterIn(live, fleet, who),
      code,
      cause,
      likely: isLikely(code),
      vehicle: vehicle === null ? null : fleet.vehicle(vehicle),
      seat,
      since,
      words,
      setback,
    }));
}

export function vehicleSeatsOf(live: HostState, fleet: FleetMirror, vehicle: ReportedVehicle): VehicleSeats {
  const holder = (seat: Seat): VehicleSeats[Seat] => {
    const id = holderOf(vehicle, seat);
    if (id === null) return null;
    const { character } = live.occupants.get(id)!;
    const { name, known } = characterIn(live, fleet, id);
    return { id, name, known, ghost: character.pawn?.parent !== vehicle.id };
  };
  // Spelt out, because spreading is slow and this runs for every occupied vehicle in every report.
  const { id, name, known } = fleet.vehicle(vehicle.id);
  const model = fleet.vehicles.get(id)?.model?.name ?? null;
  return { id, name, known, model, Driver: holder("Driver"), Passenger: holder("Passenger") };
}

export function isOccupied(vehicle: ReportedVehicle): boolean {
  return SEATS.some((seat) => holderOf(vehicle, seat) !== null);
}

export function occupiedVehiclesOf(live: HostState, fleet: FleetMirror): VehicleSeats[] {
  return live.report.vehicles.filter(isOccupied).map((vehicle) => vehicleSeatsOf(live, fleet, vehicle));
}

export function presenceOf(host: ReportingHost, live: HostState, fleet: FleetMirror, occupant: Occupant): Presence {
  const { id, connected, state = null, pawn } = occupant.character;
  const findings = live.tracked.filter((finding) => finding.who === id && isQueued(finding)).sort(byUrgency);
  return {
    host,
    character: characterIn(live, fleet, id),
    connected,
    state,
    seats: occupant.seats.map(({ vehicle, seat }) => ({
      vehicle: fleet.vehicle(vehicle),
      seat,
      ghost: pawn?.parent !== vehicle,
    })),
    findings: findings.map(({ code }) => code),
  };
}
