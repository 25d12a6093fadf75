// The cells of a vehicle's row that decide who may use it: its owner and its impound.
import { reasonSchema } from "@/lib/api/contract/base";
import { BadCell, readYesOrNo } from "@/lib/formats/csv/cells";
import type { Cells } from "@/lib/formats/csv/read-sheet";
import type { Directory, Found } from "./directory";
import { checked, optional } from "./importer";

export interface VehicleAccess {
  owner: { id: string } | null;
  ownerGroup: Found | null;
  impounded: boolean;
  /** Null unless it is impounded. */
  impoundReason: string | null;
}

type Read<Name extends keyof VehicleAccess> = { [Key in Name]: VehicleAccess[Key] | BadCell };

/** A sheet with no Owner group column shows a group's vehicle as unowned, so it cannot take one from its group. */
export function readOwner(
  cells: Cells<"vehicles">,
  old: VehicleAccess | undefined,
  find: Record<"character" | "group", Directory>,
): Read<"owner" | "ownerGroup"> {
  const ownerGroup = optional(cells.ownerGroup, old?.ownerGroup, find.group);
  if (!ownerGroup) return { owner: optional(cells.owner, old?.owner, find.character), ownerGroup };
  if (!cells.owner) return { owner: null, ownerGroup };
  const message = cells.ownerGroup
    ? "A vehicle belongs to a character or to a group. Empty one of the two cells."
    : `It belongs to the group ${old!.ownerGroup!.name}. To give it to a character, add an empty Owner group column.`;
  return { owner: new BadCell(message), ownerGroup };
}

export function readImpound(
  cells: Cells<"vehicles">,
  old: VehicleAccess | undefined,
): Read<"impounded" | "impoundReason"> {
  const impounded = cells.impounded === undefined ? (old?.impounded ?? false) : readYesOrNo(cells.impounded);
  if (impounded === false && !cells.impounded && cells.impoundReason) {
    const message = "There is an impound reason. Write yes or no under Impounded, or empty the reason.";
    return { impounded: new BadCell(message), impoundReason: null };
  }
  if (impounded !== true) return { impounded, impoundReason: null };

  const reason = cells.impoundReason?.replace(/\s*[\r\n\t]\s*/g, " ") ?? old?.impoundReason ?? "";
  if (reason === old?.impoundReason) return { impounded, impoundReason: reason };
  return { impounded, impoundReason: checked(reasonSchema.min(1, "Say why it is impounded."), reason) };
}

export function changesHands(to: VehicleAccess, old: VehicleAccess | undefined): boolean {
  return to.owner?.id !== old?.owner?.id || to.ownerGroup?.id !== old?.ownerGroup?.id;
}
