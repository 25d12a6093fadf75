import { memo, type ReactElement } from "react";
import { cn } from "@/components/ui/cn";
import { STATE_LOOKS } from "@/components/ui/state-badge";
import { ARROWS, type Arrow, type ArrowName } from "@/lib/possession/arrows";
import { STATES, type State } from "@/lib/possession/states";
import type { TraceRow } from "@/lib/sandbox/run/trace";

type Point = [x: number, y: number];

const NODE = { width: 124, height: 30 };
const CENTRES: Record<State, Point> = {
  PlayerControlled: [66, 120],
  Entering: [280, 24],
  VehicleControlled: [494, 120],
  Exiting: [280, 216],
  Unavailable: [280, 120],
};

/** Only where the lines run is written here. Which lines there are comes from the table that the coordinator runs. */
const ROUTES: Partial<Record<`${State} ${State}`, string>> = {
  "PlayerControlled Entering": "M50 105 V37 Q50 17 70 17 H216",
  "Entering PlayerControlled": "M218 31 H98 Q82 31 82 47 V103",
  "Entering VehicleControlled": "M342 24 H474 Q494 24 494 44 V103",
  "VehicleControlled Exiting": "M510 135 V203 Q510 223 490 223 H344",
  "Exiting VehicleControlled": "M342 209 H462 Q478 209 478 193 V137",
  "Exiting PlayerControlled": "M218 216 H86 Q66 216 66 196 V137",
  "PlayerControlled Unavailable": "M128 113 H216",
  "Entering Unavailable": "M280 39 V103",
  "VehicleControlled Unavailable": "M432 113 H344",
  "Exiting Unavailable": "M280 201 V137",
  "Unavailable PlayerControlled": "M218 127 H130",
  "Unavailable VehicleControlled": "M342 127 H430",
};

const LABELS: Record<ArrowName, Point> = {
  "enter request": [140, 11],
  "entry commit": [415, 17],
  "exit request": [420, 237],
  "exit commit": [145, 231],
  "context lost": [316, 76],
  "recover player": [173, 146],
  "recover vehicle": [387, 146],
};

const FAILURE_LABELS: Partial<Record<ArrowName, Point>> = { "entry commit": [152, 45], "exit commit": [408, 202] };

interface StateDiagramProps {
  state: State | undefined;
  /** The decision that is lit. */
  latest: TraceRow | undefined;
  picked: Arrow;
  onPick: (arrow: Arrow) => void;
}

export const StateDiagram = memo(function StateDiagram({
  state,
  latest,
  picked,
  onPick,
}: StateDiagramProps): ReactElement {
  return (
    <svg role="group" aria-label="State diagram" viewBox="0 0 560 242" className="size-full text-[11px]">
      <marker
        id="arrowhead"
        viewBox="0 0 8 8"
        refX="7"
        refY="4"
        markerWidth="8"
        markerHeight="8"
        markerUnits="userSpaceOnUse"
        orient="auto"
      >
        <path d="M0 0 8 4 0 8z" className="fill-muted" />
      </marker>
      {ARROWS.map((arrow) => (
        <ArrowLines
          key={arrow.name}
          arrow={arrow}
          latest={latest}
          isPicked={arrow === picked}
          onPick={() => onPick(arrow)}
        />
      ))}
      {STATES.map((name) => {
        const [x, y] = CENTRES[name];
        const isLit = name === state;
        return (
          <g key={name} role="img" aria-label={name} aria-current={isLit} className={STATE_LOOKS[name].className}>
            <rect
              x={x - NODE.width / 2}
              y={y - NODE.height / 2}
              {...NODE}
              rx={7}
              className={cn("stroke-current", isLit ? "fill-current" : "fill-current/6 stroke-current/40")}
            />
            <text
              x={x}
              y={y + 4}
              textAnchor="middle"
              className={cn("text-xs", isLit ? "fill-surface font-semibold" : "fill-current font-medium")}
            >
              {name}
            </text>
          </g>
        );
      })}
    </svg>
  );
});

interface ArrowLinesProps {
  arrow: Arrow;
  latest: TraceRow | undefined;
  isPicked: boolean;
  onPick: () => void;
}

function ArrowLines({ arrow, latest, isPicked, onPick }: ArrowLinesProps): ReactElement {
  const { name, from, to, onFailure } = arrow;
  const isLatest = latest?.event === name;
  const lines = from.flatMap((source) =>
    [to, onFailure].flatMap((target) => (target && target !== source ? { source, target } : [])),
  );
  const [x, y] = LABELS[name];
  const failureLabel = FAILURE_LABELS[name];
  return (
    <g
      role="button"
      tabIndex={0}
      aria-label={name}
      aria-pressed={isPicked}
      onClick={onPick}
      onKeyDown={({ key }) => (key === "Enter" || key === " ") && onPick()}
      className={cn("cursor-pointer hover:text-ink", isPicked ? "text-accent-ink" : "text-faint")}
    >
      {lines.map(({ source, target }) => {
        const route = ROUTES[`${source} ${target}`];
        const wasTaken = isLatest && latest.from === source && latest.to === target;
        return (
          <g key={source + target} fill="none">
            <path d={route} strokeWidth={13} className={wasTaken ? "stroke-accent/20" : "stroke-transparent"} />
            <path
              d={route}
              strokeWidth={isPicked || wasTaken ? 2 : 1.25}
              strokeDasharray={target === to ? undefined : "4 3"}
              markerEnd="url(#arrowhead)"
              className="stroke-current"
            />
          </g>
        );
      })}
      <text
        x={x}
        y={y}
        textAnchor="middle"
        className={cn("font-medium", isLatest && latest.reason ? "fill-danger" : "fill-current")}
      >
        {isLatest && latest.reason && "✕ "}
        {name}
      </text>
      {failureLabel && (
        <text x={failureLabel[0]} y={failureLabel[1]} textAnchor="middle" className="fill-current text-[10px]">
          fails, or is cancelled
        </text>
      )}
    </g>
  );
}
