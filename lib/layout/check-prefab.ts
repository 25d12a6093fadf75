import { PrefabError } from "@/lib/formats/prefab/prefab-error";
import type { Prefab } from "@/lib/formats/prefab/read-prefab";
import { pointToLocal, pointToWorld } from "@/lib/space/transform";
import { distance, rounded } from "@/lib/space/vector";
import type { Check } from "./check";
import { checkLayout } from "./checks";
import { scaleGeometry, type VehicleGeometry } from "./geometry";
import { OFFSET_NAMES, type Offsets } from "@/lib/vehicle/offsets";
import { scaleOffsets } from "./scale";
import { runTrials, type Trial } from "./trials";
import { PROPERTY_NAMES } from "@/lib/vehicle/vector-text";
import { worstVerdict, type Verdict } from "./verdict";

export interface PrefabReport {
  /** The worst of the checks. Trials do not count, because no exit passes them all. */
  verdict: Verdict;
  /** Each fix is a value for the prefab, and distances are as in the game. */
  checks: Omit<Check, "marks">[];
  trials: Trial[];
}

/** The offsets that a prefab sets, in the root's space like the body and the markers. */
export function offsetsInRoot({ offsets, holder }: Prefab): Partial<Offsets> {
  return Object.fromEntries(
    OFFSET_NAMES.flatMap((name) => (offsets[name] ? [[name, pointToWorld(holder, offsets[name])]] : [])),
  );
}

/** The values to write. One that has not moved is left out, so that no rounding can touch it. */
export function offsetsForPrefab(prefab: Prefab, offsets: Offsets): Partial<Offsets> {
  const present = offsetsInRoot(prefab);
  const moved = OFFSET_NAMES.filter((name) => !present[name] || distance(present[name], offsets[name]) > 0);
  return Object.fromEntries(moved.map((name) => [name, rounded(pointToLocal(prefab.holder, offsets[name]))]));
}

/** Why a prefab's layout cannot be checked, whatever its shape, if that is so. */
export function uncheckable({ problem, malformed, offsets, scale, holder }: Prefab): string | null {
  if (problem) return `${problem} There is no layout to check.`;
  if (malformed.length > 0) return malformed.join(" ");
  const missing = OFFSET_NAMES.filter((name) => !offsets[name]).map((name) => PROPERTY_NAMES[name]);
  if (missing.length > 0) {
    return `This prefab does not set ${missing.join(" or ")}, and the game's default is not in the file, so the layout cannot be checked.`;
  }
  return [...scale, ...holder.scale].includes(0) ? "This vehicle is scaled by zero, so it has no body to check." : null;
}

/** Checks a prefab as the game will spawn it: the root's scale applies to the vehicle, and not to its players. */
export function checkPrefab(prefab: Prefab, unscaled: VehicleGeometry): PrefabReport {
  const problem = uncheckable(prefab);
  if (problem) throw new PrefabError(problem);
  const offsets = offsetsInRoot(prefab) as Offsets;
  const geometry = scaleGeometry(unscaled, prefab.scale);
  const checks = checkLayout(geometry, offsets).map(({ marks, fix, ...check }) => ({
    ...check,
    fix: fix && rounded(pointToLocal(prefab.holder, fix)),
  }));
  return {
    verdict: worstVerdict(checks),
    checks,
    trials: runTrials(geometry.body, scaleOffsets(offsets, prefab.scale)),
  };
}
