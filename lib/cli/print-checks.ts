import type { PrefabReport } from "@/lib/layout/check-prefab";
import { engineVector, PROPERTY_NAMES } from "@/lib/vehicle/vector-text";
import type { Verdict } from "@/lib/layout/verdict";

export function verdictWord(verdict: Verdict): string {
  return verdict === "pass" ? "ok" : verdict.toUpperCase();
}

/** What a check says, and the value that mends it. */
export function checkLines({ message, offset, fix }: PrefabReport["checks"][number]): string[] {
  return fix ? [message, `To mend it, set ${PROPERTY_NAMES[offset]} to ${engineVector(fix)}.`] : [message];
}
