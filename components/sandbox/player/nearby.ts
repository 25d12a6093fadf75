import type { CharacterView, WorldView, VehicleView } from "@/lib/sandbox/session/frame";
import { pointToWorld, transformOf } from "@/lib/space/transform";
import { add, distance, ZERO, type Vec3 } from "@/lib/space/vector";

const AIM: Vec3 = [0, 0, 20];

export function nearest<Item>(items: Item[], placeOf: (item: Item) => Vec3, to: Vec3, most: number): Item[] {
  if (items.length <= most) return items;
  return items.toSorted((a, b) => distance(placeOf(a), to) - distance(placeOf(b), to)).slice(0, most);
}

/** The vehicle that a character is in or holds a seat of, or else the nearest. */
export function currentVehicle({ vehicles }: WorldView, who?: CharacterView): VehicleView | undefined {
  const held = who && vehicles.find(({ seats }) => Object.values(seats).includes(who.id));
  const own = who?.attachment?.vehicle ?? (who?.position ? undefined : held?.id);
  return (
    vehicles.find(({ id }) => id === own) ?? nearest(vehicles, ({ position }) => position, who?.position ?? ZERO, 1)[0]
  );
}

/** Where the action is: in the character's vehicle while it is seated or has no pawn, and otherwise at its knees. */
export function focusOf(view: WorldView, who?: CharacterView): Vec3 {
  if (who?.position && !who.attachment) return add(who.position, AIM);
  const vehicle = currentVehicle(view, who);
  return vehicle ? pointToWorld(transformOf(vehicle.position, vehicle.angles), AIM) : AIM;
}
