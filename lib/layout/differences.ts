import equal from "fast-deep-equal";
import { distance } from "@/lib/space/vector";
import { OFFSET_NAMES, type OffsetName, type OffsetOverrides } from "@/lib/vehicle/offsets";
import type { Appearance } from "./schemas";

/** A prefab is written to the thousandth of an inch. */
const SAME_WITHIN = 0.002;

/** Those that differ, or that one side lacks. */
export function differingOffsets(a: Partial<OffsetOverrides>, b: Partial<OffsetOverrides>): OffsetName[] {
  return OFFSET_NAMES.filter((name) =>
    a[name] && b[name] ? distance(a[name], b[name]) > SAME_WITHIN : a[name] || b[name],
  );
}

/** Whether two are the same vehicle at the same size. Hiding a part changes neither. */
export function isSameShape(a: Appearance, b: Appearance): boolean {
  const essence = ({ shapeId, calibration, body, scale }: Appearance): unknown[] =>
    shapeId ? [shapeId, { ...calibration, hiddenParts: [] }, scale] : [body, scale];
  return equal(essence(a), essence(b));
}
