import type { Seating } from "@/lib/possession/host";
import type { ExitOrder, SeatClaim } from "@/lib/possession/states";
import type { Switches } from "@/lib/possession/switches";
import { unrotate, type Transform } from "@/lib/space/transform";
import { add, times, type Vec3 } from "@/lib/space/vector";
import { attachmentOf, type Character } from "./entities";
import { seatOffset } from "@/lib/vehicle/seats";
import type { Monitor } from "./monitor";
import type { World } from "./world";

/** How long a leftover velocity carries a pawn across its seat. */
const SLIDE_SECONDS = 0.25;

/** An offset in a vehicle's space, moved by a distance in the world's. */
export function shifted(offset: Vec3, { rotation, scale }: Transform, travel: Vec3): Vec3 {
  const local = unrotate(rotation, travel);
  return add(offset, [local[0] / scale[0], local[1] / scale[1], local[2] / scale[2]]);
}

/** What the two commits do to the world. */
export function seatingIn(world: World, switches: Switches, monitor: Monitor): Seating<Character> {
  return {
    sitDown(who: Character, claim: SeatClaim): void {
      const vehicle = world.vehicles.get(claim.vehicle)!;
      const offset = seatOffset(vehicle.offsets, claim.seat);
      const slide = times(who.pawn!.velocity, SLIDE_SECONDS);
      world.setHolder(claim, who);
      world.attach(who, claim, switches.keepsVelocityOnEntry ? shifted(offset, vehicle.transform, slide) : offset);
    },

    getOut(who: Character, order: ExitOrder | null): void {
      const seat = attachmentOf(who)!;
      const point = order?.point ?? world.exitPointOf(seat.vehicle);
      monitor.observeExit(who, point, order?.byStaff ? order.tests : "all");
      world.setHolder(seat, null);
      world.putOnFoot(who, point);
      who.exitedAt = point;
    },
  };
}
