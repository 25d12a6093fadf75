import { EqualNot } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { inputText } from "@/components/occupancy/input-text";
import { pointText } from "@/components/occupancy/point-text";
import { SeatHolder } from "@/components/occupancy/seat-holder";
import { None } from "@/components/ui/cells";
import { cn } from "@/components/ui/cn";
import { InspectorSection } from "@/components/ui/inspector";
import { StateBadge } from "@/components/ui/state-badge";
import { seatPoint } from "@/lib/diagnosis/diagnose";
import type { FindingCode } from "@/lib/diagnosis/findings";
import { attachedSeat, parentVehicleOf, type Occupant } from "@/lib/protocol/occupants";
import { CAUSE_LABELS } from "@/lib/diagnosis/wording";
import { distance } from "@/lib/space/vector";
import type { InspectionDetails } from "./details";

interface Row {
  label: string;
  record: ReactNode;
  fact: ReactNode;
  /** The findings that mean that its two sides disagree. */
  codes: FindingCode[];
}

const CANNOT_TELL = <None>Cannot tell</None>;

function rowsOf({ vehicle, nameOf }: InspectionDetails, occupant: Occupant): Row[] {
  const { connected, pawn, isInVehicle, state, input, footing, exitRefusal, condition } = occupant.character;
  const held = attachedSeat(occupant) ?? occupant.seats.find((it) => it.vehicle === vehicle?.id);
  const seatAt = held && vehicle?.offsets && seatPoint(vehicle.reported, vehicle.offsets, held.seat);
  const seats = occupant.seats.map(({ vehicle: id, seat }) => (
    <SeatHolder key={`${seat} ${id}`} seat={seat}>
      {nameOf.vehicle(id)}
    </SeatHolder>
  ));
  const attachment = pawn?.parent ? `Attached to ${nameOf.vehicle(pawn.parent)}` : "On foot";

  const rows: Row[] = [
    {
      label: "Seat",
      record: seats.length > 0 ? seats : "None",
      fact: pawn ? attachment : `No pawn${connected ? "" : ", disconnected"}`,
      codes: ["ghost-occupant", "unlisted-occupant", "both-seats", "missing-pawn"],
    },
    {
      label: "Position",
      record: seatAt ? pointText(seatAt) : held ? CANNOT_TELL : <None />,
      fact: pawn ? (
        <>
          {pawn.impossible ? "Impossible" : pointText(pawn.position)}
          {seatAt && !pawn.impossible && (
            <p className="text-muted">{Math.round(distance(seatAt, pawn.position))} in from the seat</p>
          )}
        </>
      ) : (
        <None />
      ),
      codes: ["off-seat", "falling", "impossible-position"],
    },
    {
      label: "IsInVehicle",
      record: <code>{String(isInVehicle)}</code>,
      fact: parentVehicleOf(occupant) ? "Attached" : "Not attached",
      codes: ["flag-mismatch"],
    },
    {
      label: "State",
      record: state ? <StateBadge state={state} /> : CANNOT_TELL,
      fact: input ? `Input to ${inputText(input)}` : CANNOT_TELL,
      codes: ["double-authority", "unavailable", "stuck-in-handoff"],
    },
  ];
  if (condition === "dead" || condition === "unconscious") {
    const fact = condition === "dead" ? "Dead" : "Unconscious";
    rows.push({ label: "Condition", record: <None />, fact, codes: ["incapacitated-occupant"] });
  }
  if (parentVehicleOf(occupant)) {
    const refusal = exitRefusal ? `Refused: ${CAUSE_LABELS[exitRefusal.reason]}` : "None refused";
    const fact = exitRefusal === undefined ? CANNOT_TELL : refusal;
    rows.push({ label: "Last exit", record: <None />, fact, codes: ["exit-blocked"] });
  } else if (pawn) {
    const fact = footing ? (footing === "clear" ? "Clear" : `Stuck ${CAUSE_LABELS[footing]}`) : CANNOT_TELL;
    rows.push({
      label: "Footing",
      record: <None />,
      fact,
      codes: ["unsafe-position", "under-vehicle", "overlapping-players"],
    });
  }
  return rows;
}

/** What the game has on record, beside what is true of the pawn. */
export function Records({ details, occupant }: { details: InspectionDetails; occupant: Occupant }): ReactElement {
  return (
    <InspectorSection title="Record and facts">
      <table className="-mx-2 text-left text-xs tabular-nums [&_td]:px-2 [&_td]:py-2 [&_th]:px-2 [&_th]:py-1">
        <thead className="text-muted">
          <tr>
            <td className="w-0" />
            <th scope="col" className="font-medium">
              Seat record
            </th>
            <th scope="col" className="font-medium">
              Pawn
            </th>
          </tr>
        </thead>
        <tbody>
          {rowsOf(details, occupant).map(({ label, record, fact, codes }) => {
            const disagrees = details.findings.some(({ code }) => codes.includes(code));
            return (
              <tr key={label} className={cn("border-t", disagrees && "bg-danger/6")}>
                <th scope="row" className={cn("font-normal", disagrees ? "font-medium text-danger" : "text-muted")}>
                  <span className="flex items-center gap-1 whitespace-nowrap">
                    {label}
                    {disagrees && <EqualNot className="size-3.5 stroke-2" />}
                    {disagrees && <span className="sr-only">, in disagreement</span>}
                  </span>
                </th>
                <td className="max-w-40">{record}</td>
                <td className="wrap-anywhere">{fact}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </InspectorSection>
  );
}
