import type { Body } from "@/lib/space/body";
import { boundsOfBox, sizeOf } from "@/lib/space/box";
import { PLAYER } from "@/lib/space/player";
import { add, clamp, distance, type Vec3 } from "@/lib/space/vector";
import { findDriverSeat } from "./find-driver-seat";
import { FlatGround } from "./flat-ground";
import type { VehicleGeometry } from "./geometry";
import { nameWords, type Marker } from "@/lib/vehicle/markers";
import { nearestClearExit, nearestExit } from "./nearest-exit";
import { centreLine, mirrorSeat } from "./occupant";
import { mapOffsets, type OffsetName, type Offsets } from "@/lib/vehicle/offsets";
import { unscalePoint } from "./scale";
import { SEAT_SPACING } from "./seat-checks";
import { runTrials } from "./trials";

/** The side on which the driver sits. */
export type Hand = "left" | "right";

export interface Suggestion {
  offsets: Offsets;
  sources: Record<OffsetName, "marker" | "geometry">;
}

/** Seats no further apart than this, along the vehicle, are in one row. */
const ROW_DEPTH = 8;
/** Between a player who has got out and the bodywork. Less suits a car park, and more a vehicle that leans. */
const ELBOW_ROOMS = [8, 10, 12, 14, 16, 18, 20, 24, 6, 4];

function named(markers: Marker[], role: string): Marker[] {
  return markers.filter(({ name }) => nameWords(name).some((word) => word.startsWith(role)));
}

function nearestTo(point: Vec3, markers: Marker[]): Marker[] {
  return markers.toSorted((a, b) => distance(a.offset, point) - distance(b.offset, point));
}

/** A name decides if there is one. Otherwise the driver is in the front row, on the given side. */
function markedSeats(seats: Marker[], side: number): { driver?: Vec3; passenger?: Vec3 } {
  const passengers = named(seats, "passenger");
  const unclaimed = seats.filter((seat) => !passengers.includes(seat));
  const front = Math.max(...unclaimed.map((seat) => seat.offset[0]));
  const row = unclaimed.filter((seat) => seat.offset[0] >= front - ROW_DEPTH);
  const driver = named(unclaimed, "driver")[0] ?? row.sort((a, b) => side * (b.offset[1] - a.offset[1]))[0];
  const rest = passengers.length > 0 ? passengers : seats.filter((seat) => seat !== driver);
  const outOfRow = (seat: Marker): number => Math.abs(seat.offset[0] - (driver?.offset[0] ?? Number.MAX_SAFE_INTEGER));
  const passenger = rest.toSorted((a, b) => outOfRow(a) - outOfRow(b))[0];
  return { driver: driver?.offset, passenger: passenger?.offset };
}

/** The seat next to a lone one: its mirror image, or a place behind it when it is in the middle. */
function companion(geometry: VehicleGeometry, seat: Vec3): Vec3 {
  const mirrored = mirrorSeat(geometry, seat);
  return distance(mirrored, seat) >= SEAT_SPACING ? mirrored : add(seat, [-Math.ceil(SEAT_SPACING), 0, 0]);
}

/** Places on the ground beside the driver's door, as far along as still lets a player reach the origin. */
function doorsteps({ body, bounds }: VehicleGeometry, ground: FlatGround, driver: Vec3, side: number): Vec3[] {
  const alongside = body.boxes
    .map(boundsOfBox)
    .filter((part) => part.min[0] < driver[0] + PLAYER.radius && part.max[0] > driver[0] - PLAYER.radius);
  const edges = alongside.map((part) => (side > 0 ? part.max[1] : -part.min[1]));
  const edge = edges.length > 0 ? Math.max(...edges) : side * centreLine(bounds) + sizeOf(bounds)[1] / 2;
  return ELBOW_ROOMS.map((room) => {
    const y = side * Math.ceil(edge + PLAYER.radius + room);
    const along = Math.floor(Math.sqrt(Math.max(0, PLAYER.reach ** 2 - y * y - ground.z ** 2)));
    return [clamp(Math.round(driver[0]), -along, along) + 0, y, Math.round(ground.z * 100) / 100];
  });
}

/** The first of the exits that pass the most parking trials. */
function leastTrapping(body: Body, seats: Omit<Offsets, "exitOffset">, exits: Vec3[]): Vec3 {
  const passes = exits.map(
    (exitOffset) => runTrials(body, { ...seats, exitOffset }).filter((trial) => trial.verdict === "pass").length,
  );
  return exits[passes.indexOf(Math.max(...passes))]!;
}

/** A layout from the seat and exit markers, with whatever they leave open taken from the vehicle's shape. */
export function suggestLayout(geometry: VehicleGeometry, hand: Hand): Suggestion {
  const side = hand === "left" ? 1 : -1;
  const ofKind = (kind: Marker["kind"]): Marker[] => geometry.markers.filter((marker) => marker.kind === kind);
  const marked = markedSeats(ofKind("seat"), side);
  const driver =
    marked.driver ?? (marked.passenger ? companion(geometry, marked.passenger) : findDriverSeat(geometry, side));
  const passenger = marked.passenger ?? companion(geometry, driver);
  const seats = { driverSeatOffset: driver, passengerSeatOffset: passenger };

  const ground = new FlatGround(geometry.body);
  const across = driver[1] - centreLine(geometry.bounds);
  const steps = doorsteps(geometry, ground, driver, Math.abs(across) > 1 ? Math.sign(across) : side);
  const door = leastTrapping(geometry.body, seats, steps);
  const exits = nearestTo(door, ofKind("exit")).map((marker) => marker.offset);
  const markedExit = exits.find((exit) => ground.suits(exit));
  const wanted = exits[0] ?? door;
  const exit = markedExit ?? nearestExit(ground, wanted) ?? nearestClearExit(ground, wanted) ?? wanted;

  const source = (marker: Vec3 | undefined): "marker" | "geometry" => (marker ? "marker" : "geometry");
  const inGame = { ...seats, exitOffset: exit };
  return {
    offsets: mapOffsets((name) => unscalePoint(inGame[name], geometry.scale)),
    sources: {
      driverSeatOffset: source(marked.driver),
      passengerSeatOffset: source(marked.passenger),
      exitOffset: source(markedExit),
    },
  };
}
