import type { Shape } from "@/lib/formats/model/shape";
import { PrefabError } from "@/lib/formats/prefab/prefab-error";
import type { Prefab } from "@/lib/formats/prefab/read-prefab";
import { pointToLocal, pointToWorld, transformOf, transformToWorld } from "@/lib/space/transform";
import { multiply, rounded, ZERO, type Vec3 } from "@/lib/space/vector";
import { calibratedTriangles } from "./calibrate";
import { UNCALIBRATED, type Calibration } from "./calibration";
import type { Check } from "./check";
import { checkLayout } from "./checks";
import { boxGeometry, openGeometry, prepareGeometry, type VehicleGeometry } from "./geometry";
import { OFFSET_NAMES, type OffsetName } from "./offsets";
import { runTrials, type Trial } from "./trials";
import { PROPERTY_NAMES } from "./vector-text";
import { worstVerdict, type Verdict } from "./verdict";

export interface CalibratedShape {
  shape: Shape;
  calibration: Calibration;
}

export interface PrefabReport {
  /** The worst of the checks. Trials do not count, because no exit passes them all. */
  verdict: Verdict;
  /** Each fix is a value for the prefab, and distances are as in the game. */
  checks: Omit<Check, "marks">[];
  trials: Trial[];
}

function scaledGeometry({ body, scale }: Prefab, model: CalibratedShape | undefined): VehicleGeometry {
  if (model) {
    const triangles = calibratedTriangles(model.shape, model.calibration).map((value, at) => value * scale[at % 3]!);
    return openGeometry(
      prepareGeometry({ parts: [{ name: "", helper: false, triangles }], markers: [] }, UNCALIBRATED),
    );
  }
  if (!body) throw new PrefabError("This prefab has no box collider to check against. Give its mesh with --model.");
  const stretch: Vec3 = [Math.abs(scale[0]), Math.abs(scale[1]), Math.abs(scale[2])];
  const boxes = body.boxes.map((box) => ({ center: multiply(box.center, scale), size: multiply(box.size, stretch) }));
  return boxGeometry({ boxes });
}

/** Checks a prefab as the game will spawn it: the root's scale applies to the vehicle, and not to its players. */
export function checkPrefab(prefab: Prefab, model?: CalibratedShape): PrefabReport {
  const missing = OFFSET_NAMES.filter((name) => !prefab.offsets[name]).map((name) => PROPERTY_NAMES[name]);
  if (missing.length > 0) {
    throw new PrefabError(
      `This prefab does not set ${missing.join(" or ")}, and the game's default is not in the file, so the layout cannot be checked.`,
    );
  }
  const holder = transformToWorld(transformOf(ZERO, ZERO, prefab.scale), prefab.holder);
  if (holder.scale.includes(0)) throw new PrefabError("This vehicle is scaled by zero, so it has no body to check.");

  const place = (name: OffsetName): Vec3 => pointToWorld(holder, prefab.offsets[name]!);
  const offsets = {
    driverSeatOffset: place("driverSeatOffset"),
    passengerSeatOffset: place("passengerSeatOffset"),
    exitOffset: place("exitOffset"),
  };
  const geometry = scaledGeometry(prefab, model);
  const checks = checkLayout(geometry, offsets).map(({ marks, fix, ...check }) => ({
    ...check,
    fix: fix && rounded(pointToLocal(holder, fix)),
  }));
  return { verdict: worstVerdict(checks), checks, trials: runTrials(geometry.body, offsets) };
}
