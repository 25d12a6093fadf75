// Who is in which vehicle now: on every host, on one host's map, or for one vehicle or character.
import type { Outputs } from "@/lib/api/contract";
import type { HostMap } from "@/lib/api/contract/desk";
import { parentVehicleOf } from "@/lib/protocol/occupants";
import { isImpossible } from "@/lib/protocol/posted-vector";
import { boundsOfBody } from "@/lib/space/body";
import { centerOf, sizeOf } from "@/lib/space/box";
import type { Vec3 } from "@/lib/space/vector";
import type { Desk } from "./desk";
import { registeredHosts, reportingHosts, requireReporting } from "./registered-hosts";
import { characterIn, occupiedVehiclesOf, presenceOf, queueOf, summaryOf, vehicleSeatsOf } from "./views";

export async function readBoard(desk: Desk): Promise<Outputs["desk"]["board"]> {
  const { fleet } = desk;
  const hosts = (await registeredHosts(desk)).map(async ({ ref, age, live }) => {
    if (!live) return { ...ref, age, pulse: null, queue: [], rides: [] };
    await fleet.load([...live.occupants.values()], live.report.vehicles);
    return { ...ref, age, pulse: summaryOf(live), queue: queueOf(live, fleet), rides: occupiedVehiclesOf(live, fleet) };
  });
  return { hosts: await Promise.all(hosts) };
}

/** A position that was no number has no place on a map. Someone who has only fallen too far still has one. */
const isOnMap = ({ position: [x, y] }: { position: Vec3 }): boolean => !isImpossible([x, y, 0]);

export async function readMap(desk: Desk, hostId: string): Promise<HostMap> {
  const { host, live } = await requireReporting(desk, hostId);
  const { fleet } = desk;
  await fleet.load([...live.occupants.values()], live.report.vehicles);
  return {
    host,
    vehicles: live.report.vehicles.filter(isOnMap).map((vehicle) => {
      const body = fleet.vehicles.get(vehicle.id)?.body;
      const pose = { position: vehicle.position, yaw: vehicle.angles[1] };
      const bounds = body && boundsOfBody(body);
      const outline = bounds ? { center: centerOf(bounds), size: sizeOf(bounds) } : null;
      return { ...vehicleSeatsOf(live, fleet, vehicle), ...pose, outline };
    }),
    pedestrians: [...live.occupants].flatMap(([id, occupant]) => {
      const { pawn } = occupant.character;
      if (!pawn || !isOnMap(pawn) || parentVehicleOf(occupant)) return [];
      return { ...characterIn(live, fleet, id), position: pawn.position };
    }),
  };
}

export async function locateVehicle(desk: Desk, vehicleId: string): Promise<Outputs["desk"]["ofVehicle"]> {
  const { fleet } = desk;
  const items = [];
  for (const { host, live } of await reportingHosts(desk)) {
    const vehicle = live.report.vehicles.find(({ id }) => id === vehicleId);
    if (!vehicle) continue;
    const holders = [vehicle.driver ?? [], vehicle.passenger ?? []].flat().map((id) => live.occupants.get(id)!);
    await fleet.load(holders, [vehicle]);
    items.push({ host, vehicle: vehicleSeatsOf(live, fleet, vehicle) });
  }
  return { items };
}

export async function locateCharacter(desk: Desk, characterId: string): Promise<Outputs["desk"]["ofCharacter"]> {
  const { fleet } = desk;
  const items = [];
  for (const { host, live } of await reportingHosts(desk)) {
    const occupant = live.occupants.get(characterId);
    if (!occupant) continue;
    await fleet.load(
      [occupant],
      occupant.seats.map(({ vehicle }) => ({ id: vehicle })),
    );
    items.push(presenceOf(host, live, fleet, occupant));
  }
  return { items };
}
