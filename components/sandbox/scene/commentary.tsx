import { CircleAlert, ShieldAlert } from "lucide-react";
import type { ReactElement } from "react";
import { FindingBadge } from "@/components/occupancy/finding-badge";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { ticksOf } from "@/lib/sandbox/scenario/time";
import { useSandbox, useRun } from "../player/use-player";

/** A refusal stays until the next decision. */
const SUCCESS_LINGERS = ticksOf(3);

/** The latest decision in a sentence. Bots decide too often to be quoted, unless one is being watched. */
export function Commentary({ side }: { side: number }): ReactElement {
  const tick = useSandbox(({ snapshot }) => snapshot.tick);
  const controlled = useSandbox(({ who }) => who);
  const { trace, frame } = useRun(side);
  const quoted = new Set(frame.characters.filter(({ id, isBot }) => !isBot || id === controlled).map(({ id }) => id));
  const row = trace.findLast(({ at, who }) => ticksOf(at) <= tick && quoted.has(who));
  const isShown = row && (row.reason || row.to === "Unavailable" || tick - ticksOf(row.at) < SUCCESS_LINGERS);
  return (
    <div role="status" aria-label="Latest decision" className="max-w-xl">
      {isShown && (
        <p
          className={cn(
            "floating flex gap-2 px-3 py-1.5 wrap-anywhere",
            row.reason && "border-danger/50 dark:border-danger/50",
          )}
        >
          {row.reason && <CircleAlert className="mt-0.5 text-danger" />}
          <span>
            {row.explanation}{" "}
            {row.reason && <code className="text-2xs whitespace-nowrap text-faint">{row.reason}</code>}
          </span>
        </p>
      )}
    </div>
  );
}

/** The kinds of finding that stand now, and the invariants that have broken so far. */
export function Alerts({ side }: { side: number }): ReactElement | null {
  const tick = useSandbox(({ snapshot }) => snapshot.tick);
  const { frame, violations } = useRun(side);
  const codes = [...new Set(frame.findings.map(({ code }) => code))];
  const broken = violations.filter((violation) => violation.tick <= tick);
  if (codes.length + broken.length === 0) return null;
  return (
    <div className="floating flex flex-col items-start gap-1 p-1">
      {codes.map((code) => (
        <FindingBadge key={code} code={code} />
      ))}
      {broken.map(({ invariant }) => (
        <Badge key={invariant} tone="danger" icon={ShieldAlert}>
          {invariant} broke
        </Badge>
      ))}
    </div>
  );
}
