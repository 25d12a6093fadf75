import type { Layout, Revision } from "@/lib/api/contract/models";
import { readShape } from "@/lib/formats/model/read-shape";
import { checkLayout } from "@/lib/layout/checks";
import { boxGeometry, openGeometry, prepareGeometry } from "@/lib/layout/geometry";
import { faultsOf, worstVerdict } from "@/lib/layout/verdict";

export type Judgement = Pick<Revision, "verdict" | "problems">;

/** The designer's checks, run again here because a script can publish too. */
export async function judgeLayout({ appearance, offsets }: Layout, glb: Uint8Array | null): Promise<Judgement> {
  const { calibration, body } = appearance;
  const geometry = glb
    ? openGeometry({ ...prepareGeometry(await readShape(glb), calibration), body })
    : boxGeometry(body);
  const checks = checkLayout(geometry, offsets);
  return { verdict: worstVerdict(checks), problems: faultsOf(checks).map((check) => check.message) };
}
