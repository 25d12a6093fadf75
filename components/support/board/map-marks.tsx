import { memo, type ReactElement, type ReactNode } from "react";
import { POLLED } from "@/components/occupancy/age";
import { SEVERITY_LOOKS } from "@/components/occupancy/finding-badge";
import { cn } from "@/components/ui/cn";
import { SEAT_LOOKS } from "@/components/ui/seat-badge";
import { SEATS } from "@/lib/vehicle/seats";
import type { HostMap, QueueItem, ReportedRef } from "@/lib/api/contract/desk";
import { SEVERITY, type FindingCode } from "@/lib/diagnosis/findings";
import { byUrgency } from "@/lib/diagnosis/queue";
import { FINDING_TITLES } from "@/lib/diagnosis/wording";
import { times, type Vec3 } from "@/lib/space/vector";
import { PLACEHOLDER_BOX } from "@/components/viewport/placeholder";
import type { Inspect } from "../desk-params";

/** From far away a vehicle is drawn larger than life, to hold its two seats. */
const MIN_WIDTH_PX = 16;
/** Closer than this, in pixels to the inch, there is room for every name. */
const NAMES_FROM = 0.5;
const PLATES_FROM = 0.12;
/** The time between two answers, so that a mark is still moving when its next place comes. */
export const GLIDE_MS = POLLED.refetchInterval;

interface MarkProps {
  /** Pixels to the inch. */
  scale: number;
  /** Each character's worst. */
  findings: Map<string, FindingCode>;
  onInspect: (characterId: string) => void;
}

interface MarksProps {
  hostId: string;
  places: HostMap;
  queue: QueueItem[];
  scale: number;
  onInspect: Inspect;
}

/** Everything on a map, in the world's coordinates. Panning changes none of it. */
export const Marks = memo(function Marks({ hostId, places, queue, scale, onInspect }: MarksProps): ReactElement {
  const { vehicles, pedestrians } = places;
  const worstLast = queue.toSorted(byUrgency).reverse();
  const shared: MarkProps = {
    scale,
    findings: new Map(worstLast.map(({ character, code }) => [character.id, code])),
    onInspect: (characterId) => onInspect({ hostId, characterId }),
  };
  // What is drawn last is on top.
  const prominence = (...people: (ReportedRef | null)[]): number =>
    Math.max(...people.map((who) => (who ? 1 + Number(shared.findings.has(who.id)) : 0)));
  return (
    <>
      {vehicles
        .toSorted((a, b) => prominence(a.Driver, a.Passenger) - prominence(b.Driver, b.Passenger))
        .map((vehicle) => (
          <VehicleMark key={vehicle.id} vehicle={vehicle} {...shared} />
        ))}
      {pedestrians
        .toSorted((a, b) => prominence(a) - prominence(b))
        .map((pedestrian) => (
          <PedestrianMark key={pedestrian.id} pedestrian={pedestrian} {...shared} />
        ))}
      {vehicles.map((vehicle) => (
        <VehicleCaptions key={vehicle.id} vehicle={vehicle} {...shared} />
      ))}
      {pedestrians.map((pedestrian) => (
        <PedestrianCaption key={pedestrian.id} pedestrian={pedestrian} {...shared} />
      ))}
    </>
  );
});

/** Glides to a place in the world. What is inside is drawn in pixels. */
function Pin({ at, scale, children }: { at: Vec3; scale: number; children: ReactNode }): ReactElement {
  return (
    <g
      style={{ translate: `${at[0]}px ${-at[1]}px`, transitionDuration: `${GLIDE_MS}ms` }}
      className="transition-[translate] ease-linear motion-reduce:transition-none"
    >
      <g transform={`scale(${1 / scale})`}>{children}</g>
    </g>
  );
}

/** Where captions meet, the later of these is the one that is shown. */
const CAPTION_KINDS = ["empty vehicle", "occupied vehicle", "name", "name with a finding"] as const;

interface CaptionProps {
  kind: (typeof CAPTION_KINDS)[number];
  y: number;
  className: string;
  children: string;
}

function Caption({ kind, y, className, children }: CaptionProps): ReactElement {
  return (
    <text
      data-label={CAPTION_KINDS.indexOf(kind)}
      y={y}
      textAnchor="middle"
      strokeWidth={3}
      className={cn("pointer-events-none fill-current stroke-sunken text-2xs [paint-order:stroke]", className)}
    >
      {children}
    </text>
  );
}

const colourOf = (code: FindingCode): string => SEVERITY_LOOKS[SEVERITY[code]].className;

function isNamed(who: ReportedRef, { scale, findings }: MarkProps): boolean {
  return findings.has(who.id) || scale >= NAMES_FROM;
}

function NameCaption({ who, y, findings }: MarkProps & { who: ReportedRef; y: number }): ReactElement {
  const finding = findings.get(who.id);
  return (
    <Caption
      kind={finding ? "name with a finding" : "name"}
      y={y}
      className={finding ? cn("font-semibold", colourOf(finding)) : "text-ink"}
    >
      {who.name}
    </Caption>
  );
}

type PersonProps = MarkProps & { who: ReportedRef & { ghost?: boolean }; where: string; y?: number; className: string };

function Person({ who, where, y = 0, className, findings, onInspect }: PersonProps): ReactElement {
  const finding = findings.get(who.id);
  return (
    <g
      role="button"
      tabIndex={0}
      transform={`translate(0 ${y})`}
      onClick={() => onInspect(who.id)}
      onKeyDown={({ key }) => (key === "Enter" || key === " ") && onInspect(who.id)}
      className="cursor-pointer"
    >
      <title>{[who.name, where, finding && FINDING_TITLES[finding]].filter(Boolean).join(", ")}</title>
      <circle
        r={finding ? 13 : 6}
        className={finding ? cn("fill-current/15", colourOf(finding)) : "fill-transparent"}
      />
      <circle
        r={3}
        strokeWidth={1.5}
        className={who.ghost ? "fill-surface stroke-warning" : cn("fill-current", className)}
      />
    </g>
  );
}

type PedestrianProps = MarkProps & { pedestrian: HostMap["pedestrians"][number] };
type VehicleProps = MarkProps & { vehicle: HostMap["vehicles"][number] };

function PedestrianMark({ pedestrian, ...mark }: PedestrianProps): ReactElement {
  return (
    <Pin at={pedestrian.position} scale={mark.scale}>
      <Person who={pedestrian} where="on foot" className="text-player-controlled" {...mark} />
    </Pin>
  );
}

function PedestrianCaption({ pedestrian, ...mark }: PedestrianProps): ReactNode {
  return (
    isNamed(pedestrian, mark) && (
      <Pin at={pedestrian.position} scale={mark.scale}>
        <NameCaption who={pedestrian} y={18} {...mark} />
      </Pin>
    )
  );
}

/** Half a vehicle's length and width, and the middle of its outline, in pixels. */
function outlineOf({ outline }: VehicleProps["vehicle"], scale: number): { nose: number; side: number; center: Vec3 } {
  const { center, size } = outline ?? PLACEHOLDER_BOX;
  const drawnScale = Math.max(scale, MIN_WIDTH_PX / size[1]);
  return { nose: (size[0] * drawnScale) / 2, side: (size[1] * drawnScale) / 2, center: times(center, drawnScale) };
}

function holdersOf(vehicle: VehicleProps["vehicle"]): { seat: (typeof SEATS)[number]; who: PersonProps["who"] }[] {
  return SEATS.flatMap((seat) => (vehicle[seat] ? [{ seat, who: vehicle[seat] }] : []));
}

function VehicleMark({ vehicle, ...mark }: VehicleProps): ReactElement {
  const { nose, side, center } = outlineOf(vehicle, mark.scale);
  const holders = holdersOf(vehicle);
  const bevel = side * 0.6;
  return (
    <Pin at={vehicle.position} scale={mark.scale}>
      <g transform={`rotate(${-vehicle.yaw}) translate(${center[0]} ${-center[1]})`}>
        <path
          d={`M ${-nose} ${-side} H ${nose - bevel} l ${bevel} ${bevel} V ${side - bevel} l ${-bevel} ${bevel} H ${-nose} Z`}
          strokeLinejoin="round"
          className={holders.length > 0 ? "fill-surface stroke-muted" : "fill-hover stroke-line-strong"}
        >
          <title>{[vehicle.name, vehicle.model].filter(Boolean).join(", ")}</title>
        </path>
        {holders.map(({ seat, who }) => (
          <Person
            key={seat}
            who={who}
            where={`${seat.toLowerCase()} of ${vehicle.name}`}
            y={seat === "Driver" ? -side / 2 : side / 2}
            className={SEAT_LOOKS[seat].className}
            {...mark}
          />
        ))}
      </g>
    </Pin>
  );
}

function VehicleCaptions({ vehicle, ...mark }: VehicleProps): ReactNode {
  const holders = holdersOf(vehicle);
  if (holders.length === 0 && mark.scale < PLATES_FROM) return null;
  const { nose, side } = outlineOf(vehicle, mark.scale);
  const yaw = (vehicle.yaw * Math.PI) / 180;
  const reach = Math.abs(Math.sin(yaw)) * nose + Math.abs(Math.cos(yaw)) * side;
  return (
    <Pin at={vehicle.position} scale={mark.scale}>
      <Caption
        kind={holders.length > 0 ? "occupied vehicle" : "empty vehicle"}
        y={-reach - 5}
        className="font-mono text-muted"
      >
        {vehicle.name}
      </Caption>
      {holders
        .filter(({ who }) => isNamed(who, mark))
        .map(({ seat, who }, index) => (
          <NameCaption key={seat} who={who} y={reach + 14 + 16 * index} {...mark} />
        ))}
    </Pin>
  );
}
