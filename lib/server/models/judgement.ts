import type { Layout, Revision } from "@/lib/api/contract/models";
import { readShape } from "@/lib/formats/model/read-shape";
import type { Check } from "@/lib/layout/check";
import { checkLayout } from "@/lib/layout/checks";
import { geometryInGame, shapeGeometry } from "@/lib/layout/geometry";
import { OFFSET_NAMES, type OffsetOverrides } from "@/lib/vehicle/offsets";
import { faultsOf, worstVerdict } from "@/lib/layout/verdict";

export type Failure = Pick<Check, "id" | "amount" | "message">;

export interface Judgement extends Pick<Revision, "verdict" | "problems"> {
  /** For each set of overrides, the checks that fail with it, other than those that fail just so without it. */
  overrideFailures: Failure[][];
}

/** The designer's checks, run again here because a script can publish too. */
export async function judgeLayout(
  { appearance, offsets }: Layout,
  glb: Uint8Array | null,
  overrides: OffsetOverrides[],
): Promise<Judgement> {
  const geometry = geometryInGame(appearance, glb && shapeGeometry(await readShape(glb), appearance.calibration));
  const checks = checkLayout(geometry, offsets);
  const problems = faultsOf(checks).map((check) => check.message);
  const overrideFailures = overrides.map((own) => {
    const moved = { ...offsets };
    for (const name of OFFSET_NAMES) moved[name] = own[name] ?? offsets[name];
    return checkLayout(geometry, moved)
      .filter(({ verdict, offset, message }) => verdict === "fail" && (own[offset] || !problems.includes(message)))
      .map(({ id, amount, message }) => ({ id, amount, message }));
  });
  return { verdict: worstVerdict(checks), problems, overrideFailures };
}
