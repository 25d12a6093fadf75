export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Label extends Box {
  /** Higher ones take their place first. */
  priority: number;
}

export type Shift = [right: number, down: number];

/** In pixels, as is all here. */
const GAP = 2;

function overlaps(a: Box, b: Box): boolean {
  // Less than the gap, so that rounding cannot make neighbours overlap.
  const near = GAP / 2;
  return (
    a.left < b.left + b.width + near &&
    b.left < a.left + a.width + near &&
    a.top < b.top + b.height + near &&
    b.top < a.top + a.height + near
  );
}

function isInView({ left, top, width, height }: Box, frame: Box): boolean {
  const [x, y] = [left + width / 2 - frame.left, top + height - frame.top];
  return x >= 0 && x <= frame.width && y >= 0 && y <= frame.height + height;
}

function movedInto(box: Box, frame: Box): Box {
  const left = Math.max(frame.left, Math.min(box.left, frame.left + frame.width - box.width));
  const top = Math.max(frame.top, Math.min(box.top, frame.top + frame.height - box.height));
  return { ...box, left, top };
}

/** The first free place above or below a box. */
function freePlace(from: Box, way: "up" | "down", taken: Box[], reach: number): Box | undefined {
  let box = from;
  while (Math.abs(box.top - from.top) <= reach) {
    const other = taken.find((other) => overlaps(box, other));
    if (!other) return box;
    box = { ...box, top: way === "up" ? other.top - box.height - GAP : other.top + other.height + GAP };
  }
}

/**
 * Moves each label into the frame, and up or down by at most `reach` until it is clear of the others. One that finds
 * no room, or whose subject is out of the frame, gets null.
 */
export function layOutLabels(labels: Label[], frame: Box, reach: number): (Shift | null)[] {
  const shifts = new Map<Label, Shift>();
  const taken: Box[] = [];
  // The lower of two goes first, so that they keep their order when the other is moved up.
  for (const label of labels.toSorted((a, b) => b.priority - a.priority || b.top - a.top)) {
    if (!isInView(label, frame)) continue;
    const home = movedInto(label, frame);
    const [place] = (["up", "down"] as const)
      .flatMap((way) => freePlace(home, way, taken, reach) ?? [])
      .filter((box) => movedInto(box, frame).top === box.top)
      .sort((a, b) => Math.abs(a.top - home.top) - Math.abs(b.top - home.top));
    if (!place) continue;
    taken.push(place);
    shifts.set(label, [place.left - label.left, place.top - label.top]);
  }
  return labels.map((label) => shifts.get(label) ?? null);
}
