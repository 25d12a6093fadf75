import { readShape } from "@/lib/formats/model/read-shape";
import type { SceneMarker } from "@/lib/formats/model/scene";
import { writeShape } from "@/lib/formats/model/write-shape";
import { calibratedTriangles } from "@/lib/layout/calibrate";
import { UNCALIBRATED, type Calibration } from "@/lib/layout/calibration";
import { fitBody } from "@/lib/layout/fit-body";
import type { Offsets } from "@/lib/vehicle/offsets";
import type { Body } from "@/lib/space/body";
import type { Chassis } from "./chassis";
import { buildPickup } from "./pickup";
import { buildSedan, buildTaxi } from "./saloons";
import { buildAmbulance, buildVan } from "./vans";
import { mirrored, toGltf, Workshop } from "./workshop";

const DESIGNS = [
  { key: "sedan", name: "Sedan", build: buildSedan },
  { key: "taxi", name: "Taxi", build: buildTaxi },
  { key: "van", name: "Van", build: buildVan },
  { key: "ambulance", name: "Ambulance", build: buildAmbulance },
  { key: "pickup", name: "Pickup", build: buildPickup },
] as const;

/** From the side of the body to the exit: room for a player to stand upright beside a vehicle that leans. */
const DOORSTEP = 24;

export interface DemoModel {
  key: (typeof DESIGNS)[number]["key"];
  name: string;
  glb: Uint8Array;
  calibration: Calibration;
  body: Body;
  offsets: Offsets;
}

function offsetsOf({ seat, halfWidth }: Chassis): Offsets {
  return {
    driverSeatOffset: seat,
    passengerSeatOffset: mirrored(seat),
    exitOffset: [seat[0], halfWidth + DOORSTEP, 0],
  };
}

function markersOf(offsets: Offsets): SceneMarker[] {
  return [
    { name: "Driver seat", kind: "seat", position: toGltf(offsets.driverSeatOffset) },
    { name: "Passenger seat", kind: "seat", position: toGltf(offsets.passengerSeatOffset) },
    { name: "Exit", kind: "exit", position: toGltf(offsets.exitOffset) },
  ];
}

/** The demo fleet's models, each with a layout that passes every check. */
export function demoModels(): Promise<DemoModel[]> {
  return Promise.all(
    DESIGNS.map(async ({ key, name, build }) => {
      const shop = new Workshop();
      const offsets = offsetsOf(build(shop));
      const glb = await writeShape({ parts: shop.finish(), markers: markersOf(offsets) });
      const body = fitBody(calibratedTriangles(await readShape(glb), UNCALIBRATED));
      return { key, name, glb, calibration: UNCALIBRATED, body, offsets };
    }),
  );
}
