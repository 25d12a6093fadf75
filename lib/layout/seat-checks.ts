import type { Body } from "@/lib/space/body";
import { boundsOfBox, nearestPointIn, type Bounds } from "@/lib/space/box";
import { segmentClearance } from "@/lib/space/segment";
import { PLAYER } from "@/lib/space/player";
import { clamp, distance, raise, rounded, type Vec3 } from "@/lib/space/vector";
import { POINT_NAMES, type SeatOffsetName } from "@/lib/vehicle/seats";
import { faulted, passed, type Check, type Mark, type Subject } from "./check";
import type { VehicleGeometry } from "./geometry";
import { headroom } from "./headroom";
import { inches } from "./inches";
import { CROWN, PERCH, SEATED, seatOnSurface } from "./occupant";
import type { Offsets } from "@/lib/vehicle/offsets";

/** Less than this is rounding, not a fault. */
const SLACK = 0.05;
/** The side of the engine's trace box, and a ducked player's height: no pose takes less room. */
const TRACE_BOX = { side: 16, height: 36 };

function torsoMark(seat: Vec3): Mark {
  const radius = SEATED.shoulderWidth / 2;
  return { kind: "capsule", from: raise(seat, SEATED.pelvis + radius), to: raise(seat, CROWN - radius), radius };
}

/** The nearest place for a pelvis in the body, with the shoulders inside too if the body is wide enough there. */
function tuckIn(roomy: Bounds[], pelvis: Vec3): Vec3 {
  const [x, y, z] = roomy
    .map((part) => nearestPointIn(part, pelvis))
    .reduce((a, b) => (distance(b, pelvis) < distance(a, pelvis) ? b : a));
  const across = roomy.filter(
    (part) => distance(nearestPointIn(part, [x, part.min[1], z]), [x, part.min[1], z]) <= SLACK,
  );
  const right = Math.min(...across.map((part) => part.min[1])) + SEATED.shoulderWidth / 2;
  const left = Math.max(...across.map((part) => part.max[1])) - SEATED.shoulderWidth / 2;
  return [x, right <= left ? clamp(y, right, left) : y, z];
}

/** Moving in from the side can leave a pelvis over a lower box, so it may take a few moves to settle. */
function settle(parts: Bounds[], pelvis: Vec3): Vec3 {
  const roomy = parts.map(({ min, max }) => ({ min, max: raise(max, PERCH) }));
  let place = pelvis;
  for (let move = 0; move < 8; move++) {
    const next = tuckIn(roomy, place);
    if (distance(next, place) === 0) break;
    place = next;
  }
  return place;
}

export function checkSeatInside(body: Body, offset: SeatOffsetName, seat: Vec3): Check {
  const who = POINT_NAMES[offset].toLowerCase();
  const subject: Subject = { code: "seat-outside-body", offset, title: `${POINT_NAMES[offset]} is inside the body` };
  const parts = body.boxes.map(boundsOfBox);
  const pelvis = raise(seat, SEATED.pelvis);
  const inside = settle(parts, pelvis);
  const shift = distance(pelvis, inside);
  if (shift <= SLACK) return passed(subject, `The ${who} sits inside the vehicle.`);

  // The feet and the chest are known, so a seat fails only when nothing between them is in the body.
  const gap = Math.min(...parts.map((part) => segmentClearance(part, seat, [0, 0, PLAYER.chestHeight])));
  const outside = gap > SLACK;
  return faulted(subject, {
    verdict: outside ? "fail" : "warn",
    message: outside
      ? `The ${who}'s seat is ${inches(gap)} outside the vehicle's body.`
      : `The ${who} sticks out of the body by about ${inches(shift)}, going by an assumed seated figure.`,
    amount: outside ? gap : shift,
    marks: [torsoMark(seat), { kind: "line", from: pelvis, to: inside }],
    fix: seatOnSurface(inside),
  });
}

/** Lowering a seat can turn what was under the lap into a roof, so it is lowered until it passes. */
function lowered(geometry: VehicleGeometry, seat: Vec3): Vec3 {
  const room = headroom(geometry, seat) ?? 0;
  return room >= -SLACK ? seat : lowered(geometry, rounded(raise(seat, Math.floor(room * 10) / 10)));
}

export function checkHead(geometry: VehicleGeometry, offset: SeatOffsetName, seat: Vec3): Check {
  const who = POINT_NAMES[offset].toLowerCase();
  const subject: Subject = { code: "head-through-roof", offset, title: `${POINT_NAMES[offset]} has headroom` };
  const room = headroom(geometry, seat);
  if (room === null) return passed(subject, `There is no roof over the ${who}.`);
  if (room >= -SLACK) return passed(subject, `The ${who}'s head is ${inches(Math.max(0, room))} under the roof.`);
  const head = raise(seat, SEATED.head);
  const fix = lowered(geometry, seat);
  const sunk = geometry.bounds.min[2] - fix[2];
  const caveat = sunk > SLACK ? ` To fit under it, the feet would be ${inches(sunk)} below the vehicle.` : "";
  return faulted(subject, {
    verdict: "warn",
    message: `The ${who}'s head goes about ${inches(-room)} through the roof, going by an assumed seated height of ${inches(CROWN)}.${caveat}`,
    amount: -room,
    marks: [
      { kind: "capsule", from: head, to: head, radius: SEATED.headRadius },
      { kind: "line", from: raise(seat, CROWN + room), to: raise(seat, CROWN) },
    ],
    fix,
  });
}

export const SEAT_SPACING = 2 * PLAYER.radius;

export function checkOverlap({ driverSeatOffset: driver, passengerSeatOffset: passenger }: Offsets): Check {
  const subject: Subject = { code: "occupants-overlap", offset: "passengerSeatOffset", title: "Occupants are apart" };
  const x = passenger[0] - driver[0];
  const y = passenger[1] - driver[1];
  const rise = Math.abs(passenger[2] - driver[2]);
  const apart = Math.hypot(x, y);
  if (apart >= SEAT_SPACING || rise >= CROWN) {
    return passed(subject, `The seats are ${inches(distance(driver, passenger))} apart.`);
  }
  const certain = Math.max(Math.abs(x), Math.abs(y)) < TRACE_BOX.side && rise < TRACE_BOX.height;
  const amount = SEAT_SPACING - apart;
  const [towardX, towardY] = apart > 0 ? [x / apart, y / apart] : [0, driver[1] < 0 ? 1 : -1];
  const needed = SEAT_SPACING + SLACK;
  return faulted(subject, {
    verdict: certain ? "fail" : "warn",
    message: certain
      ? `The driver and the passenger overlap by ${inches(amount)}.`
      : `The driver and the passenger overlap by ${inches(amount)}, assuming that they are as wide seated as standing.`,
    amount,
    marks: [torsoMark(driver), torsoMark(passenger)],
    fix: rounded([driver[0] + towardX * needed, driver[1] + towardY * needed, passenger[2]]),
  });
}
