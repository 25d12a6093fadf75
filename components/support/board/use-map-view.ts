import { select } from "d3-selection";
import { zoom, zoomIdentity, type D3ZoomEvent, type ZoomTransform } from "d3-zoom";
import { useEffect, useState } from "react";
import { boundsOfPoints, centerOf, sizeOf } from "@/lib/space/box";
import type { Vec3 } from "@/lib/space/vector";

/** In pixels to the inch. */
const SCALES: [number, number] = [0.001, 4];
const CLOSEST_FIT = 0.6;
const MARGIN_PX = 56;

interface MapView {
  transform: ZoomTransform;
  zoomBy(factor: number): void;
  panBy(x: number, y: number): void;
  fit(points: Vec3[]): void;
}

/** Pan and zoom for a map whose x is the world's x, and whose y is the world's y negated. */
export function useMapView(svg: SVGSVGElement | null): MapView {
  const [transform, setTransform] = useState(zoomIdentity);
  const [behaviour] = useState(() =>
    zoom<SVGSVGElement, unknown>()
      .scaleExtent(SCALES)
      // A bare wheel scrolls on to the next host's map.
      .filter((event: MouseEvent) => (event.type === "wheel" ? event.ctrlKey || event.metaKey : !event.button))
      .wheelDelta(({ deltaY }: WheelEvent) => -Math.sign(deltaY) * Math.min(Math.abs(deltaY) * 0.02, 0.4))
      .clickDistance(4)
      .on("zoom", (event: D3ZoomEvent<SVGSVGElement, unknown>) => setTransform(event.transform)),
  );
  useEffect(() => {
    if (svg) select(svg).call(behaviour);
  }, [svg, behaviour]);

  return {
    transform,
    zoomBy: (factor) => svg && behaviour.scaleBy(select(svg), factor),
    panBy: (x, y) => svg && behaviour.translateBy(select(svg), x / transform.k, y / transform.k),
    fit(points) {
      if (!svg || points.length === 0) return;
      const { width, height } = svg.getBoundingClientRect();
      const bounds = boundsOfPoints(points);
      const [[x, y], [wide, high]] = [centerOf(bounds), sizeOf(bounds)];
      const scale = Math.min((width - 2 * MARGIN_PX) / wide, (height - 2 * MARGIN_PX) / high, CLOSEST_FIT);
      const centred = zoomIdentity.translate(width / 2, height / 2).scale(Math.max(scale, SCALES[0]));
      behaviour.transform(select(svg), centred.translate(-x, y));
    },
  };
}
