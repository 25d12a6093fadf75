import type { ReactNode } from "react";
import { useWork } from "@/components/designer/work/editor-context";
import { usePalette } from "@/components/ui/use-palette";
import type { VehicleGeometry } from "@/lib/layout/geometry";
import { inches } from "@/lib/layout/inches";
import { CROWN, SEATED } from "@/lib/layout/occupant";
import type { Offsets } from "@/lib/layout/offsets";
import { headroom } from "@/lib/layout/headroom";
import { extentOfBox, nearestPointIn } from "@/lib/space/extent";
import { PLAYER } from "@/lib/space/player";
import { distance, raise, ZERO, type Vec3 } from "@/lib/space/vector";
import { Segment } from "./segment";

export type Span = [words: string, from: Vec3, to: Vec3];

export function Spans({ spans }: { spans: Span[] }): ReactNode {
  const { ink } = usePalette();
  return spans.map(([words, from, to]) => (
    <Segment key={words} from={from} to={to} colour={ink} label={`${inches(distance(from, to))} ${words}`} />
  ));
}

function spansOf(geometry: VehicleGeometry, offsets: Offsets): Span[] {
  const { driverSeatOffset: driver, passengerSeatOffset: passenger, exitOffset: exit } = offsets;
  const waist = raise(exit, PLAYER.chestHeight);
  const [bodywork] = geometry.body.boxes
    .map((box) => nearestPointIn(extentOfBox(box), waist))
    .sort((a, b) => distance(a, waist) - distance(b, waist));
  const spans: Span[] = [
    ["apart", raise(driver, SEATED.pelvis), raise(passenger, SEATED.pelvis)],
    ["to the body", waist, bodywork!],
    ["from the origin", ZERO, exit],
  ];
  const room = headroom(geometry, driver) ?? 0;
  return room > 0 ? [...spans, ["headroom", raise(driver, CROWN), raise(driver, CROWN + room)]] : spans;
}

/** The distances that a layout is judged by. */
export function Distances(): ReactNode {
  const geometry = useWork((work) => work.geometry);
  const offsets = useWork((work) => work.step.layout.offsets);
  return geometry && <Spans spans={spansOf(geometry, offsets)} />;
}
