import type { ReactNode } from "react";
import { useLayout } from "@/components/designer/editor/editor-context";
import { usePalette } from "@/components/ui/use-palette";
import type { Mark } from "@/lib/layout/check";
import { inches } from "@/lib/layout/inches";
import { distance } from "@/lib/space/vector";
import { Overlay, Segment, spanning } from "./segment";

/** What each check that does not pass is objecting to. */
export function FaultMarks(): ReactNode {
  const checks = useLayout((state) => state.checks);
  const { danger, warning } = usePalette();
  return checks.flatMap(({ id, verdict, marks }) =>
    marks.map((mark, index) => (
      <MarkShape key={`${id} ${index}`} mark={mark} colour={verdict === "fail" ? danger : warning} />
    )),
  );
}

function MarkShape({ mark, colour }: { mark: Mark; colour: string }): ReactNode {
  if (mark.kind === "box") {
    return (
      <mesh position={mark.center} scale={mark.size} renderOrder={9}>
        <boxGeometry />
        <Overlay colour={colour} opacity={0.3} />
      </mesh>
    );
  }
  const length = distance(mark.from, mark.to);
  if (mark.kind === "line") {
    return <Segment from={mark.from} to={mark.to} colour={colour} radius={0.35} label={inches(length)} />;
  }
  return (
    <mesh {...spanning(mark.from, mark.to)} renderOrder={9}>
      <capsuleGeometry args={[mark.radius, Math.round(length), 6, 20]} />
      <Overlay colour={colour} opacity={0.3} />
    </mesh>
  );
}
