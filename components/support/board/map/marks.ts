// What a map shows, and where, in pixels. The world's x is to the right, and its y up.
import { PLACEHOLDER_BOX } from "@/components/viewport/placeholder";
import type { QueueItem, ReportedRef } from "@/lib/api/contract/desk";
import type { FindingCode } from "@/lib/diagnosis/findings";
import { byUrgency } from "@/lib/diagnosis/queue";
import { FINDING_TITLES } from "@/lib/diagnosis/wording";
import type { Vec3 } from "@/lib/space/vector";
import { SEATS, type Seat } from "@/lib/vehicle/seats";
import type { Places } from "./glide";

/** From far away a vehicle is drawn larger than life, to hold its two seats. */
const MIN_WIDTH = 16;
/** Closer than this, in pixels to the inch, there is room for every name. */
const NAMES_FROM = 0.5;
const PLATES_FROM = 0.12;
/** How near a press must be to a person. */
const PRESS_REACH = 14;

/** Where the world's origin is, and the pixels to an inch. */
export interface View {
  x: number;
  y: number;
  k: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface VehicleMark extends Point {
  /** Clockwise, in radians. */
  turn: number;
  /** Half its length, and half its width. */
  nose: number;
  side: number;
  isOccupied: boolean;
  title: string;
}

export interface PersonMark extends Point {
  id: string;
  seat: Seat | null;
  isGhost: boolean;
  /** Their worst. */
  finding: FindingCode | undefined;
  title: string;
}

/** Where captions meet, the later of these is the one that is shown. */
export const CAPTION_KINDS = ["empty vehicle", "occupied vehicle", "name", "name with a finding"] as const;

/** Its point is the middle of the text. */
export interface Caption extends Point {
  kind: (typeof CAPTION_KINDS)[number];
  text: string;
  finding?: FindingCode;
}

/** Each list is in the order of drawing, so the last is on top. */
export interface Marks {
  vehicles: VehicleMark[];
  people: PersonMark[];
  captions: Caption[];
}

export function marksOf({ vehicles, pedestrians }: Places, queue: QueueItem[], view: View): Marks {
  const worstLast = queue.toSorted(byUrgency).reverse();
  const findings = new Map(worstLast.map(({ character, code }) => [character.id, code]));
  const pointOf = ([x, y]: Vec3): Point => ({ x: view.x + x * view.k, y: view.y - y * view.k });
  const marks: Marks = { vehicles: [], people: [], captions: [] };

  function addPerson(who: ReportedRef & { ghost?: boolean }, at: Point, where: string, seat: Seat | null): void {
    const finding = findings.get(who.id);
    const title = [who.name, where, finding && FINDING_TITLES[finding]].filter(Boolean).join(", ");
    marks.people.push({ ...at, id: who.id, seat, isGhost: who.ghost ?? false, finding, title });
  }

  /** One under the other. */
  function addNames(people: ReportedRef[], { x, y }: Point): void {
    const named = people.filter(({ id }) => findings.has(id) || view.k >= NAMES_FROM);
    for (const [line, { id, name }] of named.entries()) {
      const finding = findings.get(id);
      marks.captions.push({ x, y: y + 16 * line, kind: finding ? "name with a finding" : "name", text: name, finding });
    }
  }

  for (const vehicle of vehicles) {
    const { center, size } = vehicle.outline ?? PLACEHOLDER_BOX;
    const scale = Math.max(view.k, MIN_WIDTH / size[1]);
    const [nose, side, turn] = [(size[0] * scale) / 2, (size[1] * scale) / 2, (-vehicle.yaw * Math.PI) / 180];
    const middle = moved(pointOf(vehicle.position), turn, center[0] * scale, center[1] * scale);
    const seats = SEATS.filter((seat) => vehicle[seat]);
    const isOccupied = seats.length > 0;
    const title = [vehicle.name, vehicle.model].filter(Boolean).join(", ");
    marks.vehicles.push({ ...middle, turn, nose, side, isOccupied, title });
    for (const seat of seats) {
      const at = moved(middle, turn, 0, seat === "Driver" ? side / 2 : -side / 2);
      addPerson(vehicle[seat]!, at, `${seat.toLowerCase()} of ${vehicle.name}`, seat);
    }

    const clear = Math.abs(Math.sin(turn)) * nose + Math.abs(Math.cos(turn)) * side + 10;
    if (isOccupied || view.k >= PLATES_FROM) {
      const kind = isOccupied ? "occupied vehicle" : "empty vehicle";
      marks.captions.push({ x: middle.x, y: middle.y - clear, kind, text: vehicle.name });
    }
    addNames(
      seats.map((seat) => vehicle[seat]!),
      { x: middle.x, y: middle.y + clear },
    );
  }

  for (const pedestrian of pedestrians) {
    const at = pointOf(pedestrian.position);
    addPerson(pedestrian, at, "on foot", null);
    addNames([pedestrian], { x: at.x, y: at.y + 14 });
  }

  marks.vehicles.sort((a, b) => Number(a.isOccupied) - Number(b.isOccupied));
  marks.people.sort((a, b) => Number(Boolean(a.finding)) - Number(Boolean(b.finding)));
  return marks;
}

/** So far ahead and to the left, for something that is turned. */
function moved({ x, y }: Point, turn: number, ahead: number, left: number): Point {
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  return { x: x + ahead * cos + left * sin, y: y + ahead * sin - left * cos };
}

const gap = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** The nearest within reach. In a crowd that is whoever is in trouble, since they are drawn over the others. */
export function personAt({ people }: Marks, point: Point): PersonMark | undefined {
  const near = people.filter((it) => gap(it, point) <= PRESS_REACH).sort((a, b) => gap(a, point) - gap(b, point));
  return near.find((it) => it.finding && gap(it, near[0]!) < PRESS_REACH / 2) ?? near[0];
}

export function vehicleAt({ vehicles }: Marks, point: Point): VehicleMark | undefined {
  return vehicles.findLast(({ x, y, turn, nose, side }) => {
    const own = moved({ x: 0, y: 0 }, -turn, point.x - x, y - point.y);
    return Math.abs(own.x) <= nose && Math.abs(own.y) <= side;
  });
}

/** In inches: the first power of ten that is not too fine to see. */
export function gridSquare({ k }: View): number {
  return 10 ** Math.ceil(Math.log10(24 / k));
}
