import { select } from "d3-selection";
import { zoom, zoomIdentity, type D3ZoomEvent, type ZoomTransform } from "d3-zoom";
import { useEffect, useState } from "react";
import { boundsOfPoints, centerOf, sizeOf } from "@/lib/space/box";
import type { Vec3 } from "@/lib/space/vector";
import type { Point } from "./marks";

/** In pixels to the inch. */
const SCALES: [number, number] = [0.001, 4];
const CLOSEST_FIT = 0.6;
const MARGIN_PX = 56;

interface MapView {
  transform: ZoomTransform;
  zoomBy(factor: number): void;
  panBy(x: number, y: number): void;
  fit(points: Vec3[]): void;
  /** Brings a point to the middle, if it is out of view. */
  reveal(point: Point): void;
}

/** Pan and zoom for a map whose x is the world's x, and whose y is the world's y negated. */
export function useMapView(canvas: HTMLCanvasElement | null): MapView {
  const [transform, setTransform] = useState(zoomIdentity);
  const [behaviour] = useState(() =>
    zoom<HTMLCanvasElement, unknown>()
      .scaleExtent(SCALES)
      // A bare wheel scrolls on to the next host's map.
      .filter((event: MouseEvent) => (event.type === "wheel" ? event.ctrlKey || event.metaKey : !event.button))
      .wheelDelta(({ deltaY }: WheelEvent) => -Math.sign(deltaY) * Math.min(Math.abs(deltaY) * 0.02, 0.4))
      .clickDistance(4)
      .on("zoom", (event: D3ZoomEvent<HTMLCanvasElement, unknown>) => setTransform(event.transform)),
  );
  useEffect(() => {
    if (canvas) select(canvas).call(behaviour);
  }, [canvas, behaviour]);

  return {
    transform,
    zoomBy: (factor) => canvas && behaviour.scaleBy(select(canvas), factor),
    panBy: (x, y) => canvas && behaviour.translateBy(select(canvas), x / transform.k, y / transform.k),
    reveal({ x, y }) {
      if (!canvas || (x > 0 && y > 0 && x < canvas.clientWidth && y < canvas.clientHeight)) return;
      behaviour.translateTo(select(canvas), ...transform.invert([x, y]));
    },
    fit(points) {
      if (!canvas || points.length === 0) return;
      const { width, height } = canvas.getBoundingClientRect();
      const bounds = boundsOfPoints(points);
      const [[x, y], [wide, high]] = [centerOf(bounds), sizeOf(bounds)];
      const scale = Math.min((width - 2 * MARGIN_PX) / wide, (height - 2 * MARGIN_PX) / high, CLOSEST_FIT);
      const centred = zoomIdentity.translate(width / 2, height / 2).scale(Math.max(scale, SCALES[0]));
      behaviour.transform(select(canvas), centred.translate(-x, y));
    },
  };
}
