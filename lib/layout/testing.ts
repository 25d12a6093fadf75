// Vehicles for tests.
import { BoxGeometry } from "three";
import type { Shape } from "@/lib/formats/model/shape";
import type { Body } from "@/lib/space/body";
import type { Box } from "@/lib/space/box";
import { UNCALIBRATED } from "./calibration";
import { openGeometry, prepareGeometry, type VehicleGeometry } from "./geometry";
import type { Offsets } from "@/lib/vehicle/offsets";

export const CAR: Body = { boxes: [{ center: [0, 0, 35], size: [180, 72, 70] }] };

/** Passes every check on CAR. */
export const LAYOUT: Offsets = {
  driverSeatOffset: [10, 16, 4],
  passengerSeatOffset: [10, -16, 4],
  exitOffset: [0, 56, 0],
};

/** A mesh with a part for each box. */
export function shapeOf(boxes: Record<string, Box>): Shape {
  const parts = Object.entries(boxes).map(([name, { center, size }]) => {
    const { position } = new BoxGeometry(...size).translate(...center).toNonIndexed().attributes;
    return { name, helper: false, triangles: new Float32Array(position!.array) };
  });
  return { parts, markers: [] };
}

export function meshOf(boxes: Record<string, Box>): VehicleGeometry {
  return openGeometry(prepareGeometry(shapeOf(boxes), UNCALIBRATED));
}
