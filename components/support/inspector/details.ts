import type { Inspection } from "@/lib/api/contract/desk";
import { occupantsOf, vehicleOf, type Occupant } from "@/lib/protocol/occupants";
import type { ReportedVehicle } from "@/lib/protocol/report";
import type { Names } from "@/lib/diagnosis/wording";
import type { Offsets } from "@/lib/vehicle/offsets";

/** An inspection, with what every part of the inspector works out from it. */
export interface InspectionDetails extends Inspection {
  /** Missing once the character has left the host. */
  occupant: Occupant | undefined;
  nameOf: Names;
  /** The vehicle that has most to do with the character, with the offsets that the host uses or else the fleet's. */
  vehicle: (Inspection["vehicles"][number] & { reported: ReportedVehicle; offsets: Offsets | null }) | undefined;
}

export function detailsOf(inspection: Inspection): InspectionDetails {
  const { report, character, names, vehicles, findings } = inspection;
  const occupant = occupantsOf(report).get(character.id);
  const vehicleId = (occupant && vehicleOf(occupant)) ?? findings.find(({ vehicle }) => vehicle)?.vehicle;
  const reported = report.vehicles.find(({ id }) => id === vehicleId);
  const known = vehicles.find(({ id }) => id === reported?.id);
  return {
    ...inspection,
    occupant,
    nameOf: {
      character: (id) => names.find((it) => it.id === id)?.name ?? id,
      vehicle: (id) => vehicles.find((it) => it.id === id)?.name ?? id,
    },
    vehicle: reported && known && { ...known, reported, offsets: reported.offsets ?? known.offsets },
  };
}
