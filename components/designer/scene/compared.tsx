import equal from "fast-deep-equal";
import type { ReactNode } from "react";
import type { Comparison } from "@/components/designer/publish/use-comparison";
import { usePalette } from "@/components/ui/use-palette";
import { Occupant } from "@/components/viewport/occupant";
import { OFFSET_COLOURS } from "@/components/viewport/offset-marker";
import { Vehicle } from "@/components/viewport/vehicle";
import { inches } from "@/lib/layout/inches";
import { OFFSET_NAMES } from "@/lib/vehicle/offsets";
import { scaleOffsets } from "@/lib/layout/scale";
import { distance, ONE } from "@/lib/space/vector";
import { Segment } from "./segment";

/** The figures of two layouts, the first faint, with how far each has moved. The stage has the second's vehicle. */
export function Compared({ comparison: { from, to } }: { comparison: Comparison }): ReactNode {
  const palette = usePalette();
  const before = scaleOffsets(from.layout.offsets, from.layout.appearance.scale);
  const after = scaleOffsets(to.layout.offsets, to.layout.appearance.scale);
  return (
    <>
      {!equal(from.layout.appearance, to.layout.appearance) && (
        <Vehicle appearance={from.layout.appearance} scale={from.layout.appearance.scale ?? ONE} seeThrough />
      )}
      {OFFSET_NAMES.map((name) => {
        const [was, is] = [before[name], after[name]];
        const moved = distance(was, is);
        return (
          <group key={name}>
            <Occupant name={name} position={is} xray />
            {moved > 0 && (
              <>
                <Occupant name={name} position={was} ghost xray />
                <Segment
                  from={was}
                  to={is}
                  colour={palette[OFFSET_COLOURS[name]]}
                  radius={0.35}
                  label={inches(moved)}
                />
              </>
            )}
          </group>
        );
      })}
    </>
  );
}
