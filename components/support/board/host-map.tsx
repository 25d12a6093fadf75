"use client";

import { useQuery } from "@tanstack/react-query";
import { Minus, Plus, Scan } from "lucide-react";
import {
  memo,
  useDeferredValue,
  useEffect,
  useEffectEvent,
  useId,
  useState,
  type KeyboardEvent,
  type ReactElement,
} from "react";
import { POLLED } from "@/components/occupancy/age";
import { IconButton } from "@/components/ui/icon-button";
import { useLabelsApart } from "@/components/ui/keep-labels-apart";
import { Loaded } from "@/components/ui/states";
import { queries } from "@/lib/api/client";
import type { HostMap as Places, HostView } from "@/lib/api/contract/desk";
import type { Inspect } from "../desk-params";
import { GLIDE_MS, Marks } from "./map-marks";
import { useMapView } from "./use-map-view";

const ZOOM_STEP = 1.6;
/** In pixels: a line of text. Any further, and a name would seem to be another mark's. */
const CAPTION_REACH = 16;
const PANS: Record<string, [number, number]> = {
  ArrowLeft: [60, 0],
  ArrowRight: [-60, 0],
  ArrowUp: [0, 60],
  ArrowDown: [0, -60],
};

/** Only what a map draws of its host, since most reports change none of that. */
interface HostMapProps extends Pick<HostView, "name" | "queue"> {
  hostId: string;
  onInspect: Inspect;
}

/** A host from above. Only a map that is in view has marks, and keeps asking for their positions. */
export const HostMap = memo(function HostMap(props: HostMapProps): ReactElement {
  const [figure, setFigure] = useState<HTMLElement | null>(null);
  const [enabled, setEnabled] = useState(false);
  useEffect(() => {
    if (!figure) return;
    // To take the marks away would take the focus from one of them.
    const observer = new IntersectionObserver((entries) =>
      setEnabled(entries.at(-1)!.isIntersecting || figure.querySelector("[role=button]:focus") !== null),
    );
    observer.observe(figure);
    return () => observer.disconnect();
  }, [figure]);
  const query = useQuery(queries.desk.map.queryOptions({ input: { hostId: props.hostId }, enabled, ...POLLED }));
  return (
    <figure ref={setFigure} className="relative flex min-h-104 grow border-t bg-sunken">
      <Loaded query={query}>{(places) => <Plan {...props} places={places} isInView={enabled} />}</Loaded>
    </figure>
  );
});

interface PlanProps extends HostMapProps {
  places: Places;
  isInView: boolean;
}

function Plan({ hostId, name, queue, places, isInView, onInspect }: PlanProps): ReactElement {
  const { vehicles, pedestrians } = places;
  // Hundreds of marks are rendered between frames, and hold none of them up.
  const drawn = useDeferredValue(isInView ? places : null, null);
  const [svg, setSvg] = useState<SVGSVGElement | null>(null);
  const { transform, zoomBy, panBy, fit } = useMapView(svg);
  useLabelsApart(svg, CAPTION_REACH, GLIDE_MS);
  const gridId = useId();
  const showAll = (): void => fit([...vehicles, ...pedestrians].map(({ position }) => position));
  const fitOnce = useEffectEvent(showAll);
  const isEmpty = vehicles.length + pedestrians.length === 0;
  useEffect(() => fitOnce(), [svg, isEmpty]);

  function onKeyDown(event: KeyboardEvent): void {
    const pan = PANS[event.key];
    if (!pan) return;
    event.preventDefault();
    panBy(...pan);
  }

  const gridInches = 10 ** Math.ceil(Math.log10(24 / transform.k));
  const gridPx = gridInches * transform.k;
  return (
    <>
      <svg
        ref={setSvg}
        role="group"
        aria-label={`Map of ${name}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
        className="absolute inset-0 size-full cursor-grab -outline-offset-2 select-none active:cursor-grabbing"
      >
        <pattern
          id={gridId}
          x={transform.x}
          y={transform.y}
          width={gridPx}
          height={gridPx}
          patternUnits="userSpaceOnUse"
        >
          <path d={`M ${gridPx} 0 H 0 V ${gridPx}`} className="fill-none stroke-line" strokeWidth={2} />
        </pattern>
        <rect width="100%" height="100%" fill={`url(#${gridId})`} />
        <g transform={transform.toString()}>
          {drawn && <Marks hostId={hostId} places={drawn} queue={queue} scale={transform.k} onInspect={onInspect} />}
        </g>
      </svg>
      <div className="floating absolute top-3 right-3 flex flex-col p-0.5">
        <IconButton size="sm" icon={Plus} label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
        <IconButton size="sm" icon={Minus} label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <IconButton size="sm" icon={Scan} label="Show everything" onClick={showAll} />
      </div>
      <figcaption className="pointer-events-none absolute bottom-2 left-2 mr-2 flex flex-wrap items-center gap-x-3 rounded bg-surface/90 px-2 py-1 text-2xs text-muted">
        <Key className="bg-driver">Driver</Key>
        <Key className="bg-passenger">Passenger</Key>
        <Key className="bg-player-controlled">On foot</Key>
        <Key className="border border-warning">Ghost</Key>
        <span>A square is {gridInches.toLocaleString("en-GB")} in. +X is to the right.</span>
      </figcaption>
    </>
  );
}

function Key({ className, children }: { className: string; children: string }): ReactElement {
  return (
    <span className="flex items-center gap-1">
      <span className={`size-2 rounded-full ${className}`} />
      {children}
    </span>
  );
}
