import { Minus, Plus, Scan } from "lucide-react";
import {
  useEffect,
  useEffectEvent,
  useMemo,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
} from "react";
import { IconButton } from "@/components/ui/icon-button";
import type { QueueItem } from "@/lib/api/contract/desk";
import type { Places } from "./glide";
import { gridSquare, marksOf, personAt, vehicleAt, type Point } from "./marks";
import { useDrawing } from "./use-drawing";
import { useMapView } from "./use-map-view";

const ZOOM_STEP = 1.6;
const PANS: Record<string, [number, number]> = {
  ArrowLeft: [60, 0],
  ArrowRight: [-60, 0],
  ArrowUp: [0, 60],
  ArrowDown: [0, -60],
};

interface PlanProps {
  name: string;
  places: Places;
  queue: QueueItem[];
  isInView: boolean;
  onInspect: (characterId: string) => void;
}

const pointOf = ({ nativeEvent }: MouseEvent): Point => ({ x: nativeEvent.offsetX, y: nativeEvent.offsetY });

/** One map, with its controls and its key. */
export function Plan({ name, places, queue, isInView, onInspect }: PlanProps): ReactElement {
  const [canvas, setCanvas] = useState<HTMLCanvasElement | null>(null);
  const [focused, setFocused] = useState<string>();
  const { transform: view, zoomBy, panBy, fit, reveal } = useMapView(canvas);
  const drawn = useDrawing(isInView ? canvas : null, { places, queue, view, focused });

  const positions = [...places.vehicles, ...places.pedestrians].map(({ position }) => position);
  const fitOnce = useEffectEvent(() => fit(positions));
  const isEmpty = positions.length === 0;
  useEffect(() => fitOnce(), [canvas, isEmpty]);

  function onKeyDown(event: KeyboardEvent): void {
    const pan = PANS[event.key];
    if (!pan) return;
    event.preventDefault();
    panBy(...pan);
  }

  function onPointerMove(event: MouseEvent<HTMLElement>): void {
    if (!drawn.current || event.buttons) return;
    const person = personAt(drawn.current, pointOf(event));
    event.currentTarget.title = (person ?? vehicleAt(drawn.current, pointOf(event)))?.title ?? "";
    event.currentTarget.style.cursor = person ? "pointer" : "";
  }

  function onClick(event: MouseEvent): void {
    const person = event.target === canvas && drawn.current && personAt(drawn.current, pointOf(event));
    if (person) onInspect(person.id);
  }

  const revealFocused = useEffectEvent(() => {
    const person = drawn.current?.people.find(({ id }) => id === focused);
    if (person) reveal(person);
  });
  useEffect(() => revealFocused(), [focused]);

  // What is inside a canvas is not drawn. It is there for the keyboard and for screen readers.
  const buttons = useMemo(() => {
    const { people } = marksOf(places, queue, { x: 0, y: 0, k: 0 });
    return Array.from(new Map(people.reverse().map(({ id, title }) => [id, title])), ([id, title]) => (
      <button key={id} type="button" onClick={() => onInspect(id)} onFocus={() => setFocused(id)}>
        {title}
      </button>
    ));
  }, [places, queue, onInspect]);

  return (
    <>
      <canvas
        ref={setCanvas}
        role="group"
        aria-label={`Map of ${name}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onPointerMove={onPointerMove}
        onClick={onClick}
        onBlur={() => setFocused(undefined)}
        className="absolute inset-0 size-full cursor-grab -outline-offset-2 select-none active:cursor-grabbing"
      >
        {buttons}
      </canvas>
      <div className="floating absolute top-3 right-3 flex flex-col p-0.5">
        <IconButton size="sm" icon={Plus} label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
        <IconButton size="sm" icon={Minus} label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <IconButton size="sm" icon={Scan} label="Show everything" onClick={() => fit(positions)} />
      </div>
      <figcaption className="pointer-events-none absolute bottom-2 left-2 mr-2 flex flex-wrap items-center gap-x-3 rounded bg-surface/90 px-2 py-1 text-2xs text-muted">
        <Key className="bg-driver">Driver</Key>
        <Key className="bg-passenger">Passenger</Key>
        <Key className="bg-player-controlled">On foot</Key>
        <Key className="border border-warning">Ghost</Key>
        <span>A square is {gridSquare(view).toLocaleString("en-GB")} in. +X is to the right.</span>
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
