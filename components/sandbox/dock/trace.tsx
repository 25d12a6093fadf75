import { useMutation } from "@tanstack/react-query";
import { Download, ListChecks } from "lucide-react";
import { memo, useCallback, useEffect, useMemo, useRef, useState, type ReactElement } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { count } from "@/components/ui/count";
import { StateBadge } from "@/components/ui/state-badge";
import { Empty } from "@/components/ui/states";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import type { TraceRow } from "@/lib/sandbox/run/trace";
import { secondsOf, ticksOf } from "@/lib/sandbox/scenario/time";
import { clockText } from "../clock-text";
import { downloadTrace } from "../downloads";
import { useNames, usePlayer, useSandbox, useRun } from "../player/use-player";
import { SideChoice } from "../side-choice";

/** A long trace shows this many rows around the present moment. */
const WINDOW = 100;

export function Trace(): ReactElement {
  const player = usePlayer();
  const names = useNames();
  const { trace, furthest } = useRun();
  const who = useSandbox((state) => state.who);
  const now = useSandbox(({ snapshot }) => secondsOf(snapshot.tick));
  const [only, setOnly] = useState({ controlled: false, refusals: false });
  const isWanted = useCallback(
    (row: TraceRow) => (!only.controlled || row.who === who) && (!only.refusals || row.reason !== null),
    [only, who],
  );
  const rows = useMemo(() => trace.filter(isWanted), [trace, isWanted]);
  const isWhole = useSandbox(({ snapshot }) => furthest >= snapshot.end);
  const exporting = useMutation({
    mutationFn: () => downloadTrace(player, isWanted),
    onError: (error) => toast.error(error.message),
    networkMode: "always",
  });
  const current = rows.findLastIndex(({ at }) => at <= now);
  const first = Math.max(0, Math.min(current - WINDOW / 2, rows.length - WINDOW));

  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-x-4 gap-y-1 border-b px-4 py-1 text-xs/5">
        <SideChoice />
        <Checkbox
          label="Refusals only"
          checked={only.refusals}
          onChange={(refusals) => setOnly({ ...only, refusals })}
        />
        {who !== null && (
          <Checkbox
            label={`${names.character(who)} only`}
            checked={only.controlled}
            onChange={(controlled) => setOnly({ ...only, controlled })}
          />
        )}
        <p className="ml-auto text-muted">
          {rows.length > WINDOW && `The ${WINDOW} around this moment, of `}
          {count(rows.length, "decision")}
          {!isWhole && " so far"}
        </p>
        <Button
          size="sm"
          icon={Download}
          disabled={isWhole && rows.length === 0}
          busy={exporting.isPending}
          onClick={() => exporting.mutate()}
        >
          Export CSV
        </Button>
      </div>
      {rows.length === 0 ? (
        <Empty icon={ListChecks} title="There is no decision to show" className="py-0">
          Ask for a seat, or inject a fault.
        </Empty>
      ) : (
        <Table label="Trace" className="scroll-pt-8 [&_:is(td,th):not(:first-child)]:pl-0">
          <thead>
            <tr>
              {["At", "Who", "Event", "From", "To", "Failed condition", "Movement", "What happened"].map((heading) => (
                <Th key={heading}>{heading}</Th>
              ))}
            </tr>
          </thead>
          <tbody className="text-xs [&_td]:h-8 [&_td:not(:last-child)]:whitespace-nowrap">
            {rows.slice(first, first + WINDOW).map((row, index) => (
              <Row key={first + index} row={row} isCurrent={first + index === current} isAhead={row.at > now} />
            ))}
          </tbody>
        </Table>
      )}
    </>
  );
}

const Row = memo(function Row(props: { row: TraceRow; isCurrent: boolean; isAhead: boolean }): ReactElement {
  const { row, isCurrent, isAhead } = props;
  const player = usePlayer();
  const names = useNames();
  const element = useRef<HTMLTableRowElement>(null);
  const failed = row.conditions.find(({ held }) => !held);
  useEffect(() => {
    if (isCurrent) element.current!.scrollIntoView({ block: "nearest" });
  }, [isCurrent]);

  function goThere(): void {
    player.takeControl(row.who);
    player.seek(ticksOf(row.at));
  }

  return (
    <Tr ref={element} selected={isCurrent} aria-current={isCurrent} className={isAhead ? "text-faint" : undefined}>
      <Td>
        <button onClick={goThere} className="link">
          {clockText(row.at)}
        </button>
      </Td>
      <Td className="max-w-32 truncate font-medium">{names.character(row.who)}</Td>
      <Td>{row.event}</Td>
      <Td>
        <StateBadge state={row.from} />
      </Td>
      <Td>{row.from === row.to ? <span className="text-faint">stays</span> : <StateBadge state={row.to} />}</Td>
      <Td>
        {failed && (
          <p className="w-40 whitespace-normal">
            {failed.name} <code className="text-2xs whitespace-nowrap text-danger">{row.reason}</code>
          </p>
        )}
      </Td>
      <Td>
        <p className="w-24 whitespace-normal">{row.movement}</p>
      </Td>
      <Td className="w-full min-w-52">{row.explanation}</Td>
    </Tr>
  );
});
