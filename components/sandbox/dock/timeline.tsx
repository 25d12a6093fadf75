import { X } from "lucide-react";
import { memo, useMemo, useState, type CSSProperties, type PointerEvent, type ReactElement } from "react";
import { cn } from "@/components/ui/cn";
import { useLabelsApart } from "@/components/ui/keep-labels-apart";
import { STATE_LOOKS } from "@/components/ui/state-badge";
import type { TraceRow } from "@/lib/sandbox/run/trace";
import { secondsOf, TICKS_PER_SECOND } from "@/lib/sandbox/scenario/time";
import { clockText } from "../clock-text";
import { SIDE_NAMES } from "../player/state";
import { useNames, usePlayer, useSandbox } from "../player/use-player";
import { rulerFor, spansOf } from "./lanes";
import { stepText } from "./step-text";

const MOST_LANES = 30;
/** Of a lane's width. Anything shorter would not fill a pixel. */
const LEAST_SHARE = 0.001;

function placed(from: number, length: number, to = from): CSSProperties {
  return {
    left: `${(from / length) * 100}%`,
    ...(to > from && { width: `${((Math.min(to, length) - from) / length) * 100}%` }),
  };
}

/** A lane of states for each character, or two side by side. Pressing on it winds the clock. */
export function Timeline(): ReactElement {
  const player = usePlayer();
  const { characters } = useSandbox(({ info }) => info);
  const { tick, end, runs } = useSandbox(({ snapshot }) => snapshot);
  const who = useSandbox((state) => state.who);
  const divergence = useSandbox(({ comparison }) => comparison?.divergence);
  const { length } = rulerFor(secondsOf(end));
  const lanes = [...characters].filter(([id], index) => index < MOST_LANES || id === who);

  function scrub({ buttons, clientX, currentTarget, pointerId }: PointerEvent): void {
    if (buttons !== 1) return;
    currentTarget.setPointerCapture(pointerId);
    const { left, width } = currentTarget.getBoundingClientRect();
    player.seek(Math.round(((clientX - left) / width) * length * TICKS_PER_SECOND));
  }

  return (
    <div className="flex min-h-full pr-4">
      <div className="flex w-44 shrink-0 flex-col px-2 pb-2 text-xs max-sm:w-28">
        <p className="mt-6 flex h-5 items-center px-2 text-faint">Steps</p>
        {lanes.flatMap(([id, { name }]) =>
          runs.map((_, side) => (
            <button
              key={`${side} ${id}`}
              aria-pressed={id === who}
              onClick={() => player.takeControl(id)}
              className="flex h-6.5 items-center justify-between gap-2 rounded px-2 text-muted -outline-offset-2 hover:text-ink aria-pressed:font-semibold aria-pressed:text-ink"
            >
              <span className="truncate">{name}</span>
              {runs.length > 1 && <span className="shrink-0 text-2xs font-normal text-faint">{SIDE_NAMES[side]}</span>}
            </button>
          )),
        )}
        {characters.size > lanes.length && (
          <p className="px-2 py-1 text-faint">and {characters.size - lanes.length} more</p>
        )}
      </div>
      <div
        onPointerDown={scrub}
        onPointerMove={scrub}
        className="relative grow cursor-col-resize touch-pan-y pt-6 select-none"
      >
        <Ruler length={length} />
        <StepMarks length={length} />
        {lanes.flatMap(([id, { name, joins }]) =>
          runs.map(({ trace, furthest }, side) => (
            <div
              key={`${side} ${id}`}
              style={{ clipPath: `inset(0 ${100 - (secondsOf(furthest + 1) / length) * 100}% 0 0)` }}
            >
              <Lane who={id} name={name} joins={joins} trace={trace} length={length} />
            </div>
          )),
        )}
        {divergence && (
          <span
            style={placed(secondsOf(divergence.tick), length)}
            className="absolute inset-y-0 border-l-2 border-dashed border-danger"
          />
        )}
        <span style={placed(secondsOf(tick), length)} className="absolute inset-y-0 -ml-px w-0.5 bg-accent" />
      </div>
    </div>
  );
}

const Ruler = memo(function Ruler({ length }: { length: number }): ReactElement {
  const [ruler, setRuler] = useState<HTMLElement | null>(null);
  useLabelsApart(ruler, 0);
  const { marks } = rulerFor(length);
  return (
    <div ref={setRuler} className="absolute inset-0 overflow-hidden">
      {marks.map((mark, index) => (
        <span key={mark} style={placed(mark, length)} className="absolute inset-y-0 border-l pt-1">
          {/* Where there is no room for all, every fourth stays, and then every other. */}
          <span
            data-label={Number(index % 4 === 0) + Number(index % 2 === 0)}
            className="block px-1 text-2xs whitespace-nowrap text-faint tabular-nums"
          >
            {clockText(mark).replace(/\.?0+( s)?$/, "$1")}
          </span>
        </span>
      ))}
    </div>
  );
});

const StepMarks = memo(function StepMarks({ length }: { length: number }): ReactElement {
  const names = useNames();
  const steps = useSandbox(({ info }) => info.steps);
  const bySpot = new Map<number, string[]>();
  for (const step of steps) {
    const spot = Math.round(step.at / length / LEAST_SHARE);
    const texts = bySpot.get(spot) ?? [];
    if (texts.length < 8) bySpot.set(spot, [...texts, `${clockText(step.at)}, ${stepText(step, names)}`]);
  }
  return (
    <div className="relative h-5">
      {Array.from(bySpot, ([spot, texts]) => (
        <span
          key={spot}
          title={texts.join("\n")}
          style={placed(spot * LEAST_SHARE, 1)}
          className="absolute top-1.5 -ml-1 size-2 rotate-45 bg-muted"
        />
      ))}
    </div>
  );
});

interface LaneProps {
  who: string;
  name: string;
  joins: number;
  trace: TraceRow[];
  length: number;
}

const Lane = memo(function Lane({ who, name, joins, trace, length }: LaneProps): ReactElement {
  const rows = useMemo(() => trace.filter((row) => row.who === who), [trace, who]);
  const spans = spansOf(rows, joins).filter(({ from, to }) => (to - from) / length > LEAST_SHARE);
  return (
    <div role="group" aria-label={`Lane of ${name}`} className="relative h-6.5">
      {spans.map(({ state, from, to }) => {
        const { icon: Icon, className } = STATE_LOOKS[state];
        return (
          <span
            key={from}
            title={`${state} from ${clockText(from)}`}
            style={placed(from, length, to)}
            className={cn(
              "@container absolute inset-y-0.5 flex items-center gap-1 overflow-hidden rounded-sm border-l-2 border-current bg-current/12 text-2xs font-medium",
              className,
            )}
          >
            <Icon className="ml-1 size-3 @max-[20px]:hidden" />
            <span className="@max-[120px]:sr-only">{state}</span>
          </span>
        );
      })}
      {rows.map(
        ({ at, reason, explanation }, index) =>
          reason && (
            <span
              key={index}
              title={explanation}
              style={placed(at, length)}
              className="absolute top-1.5 -ml-1.75 rounded-full bg-danger-fill p-px text-white"
            >
              <X className="size-3 stroke-3" />
            </span>
          ),
      )}
    </div>
  );
});
