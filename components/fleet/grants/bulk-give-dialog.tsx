"use client";

import { useState, type ReactElement } from "react";
import type { Closable } from "@/components/ui/dialog-host";
import type { Level } from "@/lib/access/levels";
import { api } from "@/lib/api/client";
import type { CharacterFilter } from "@/lib/api/contract/characters";
import type { Selection } from "@/lib/api/contract/grants";
import type { Grantee, Named } from "@/lib/api/contract/refs";
import type { VehicleFilter } from "@/lib/api/contract/vehicles";
import { BulkDialog } from "./bulk-dialog";
import { EndField, GranteeField, LevelField, VehicleField, type End } from "./grant-fields";

interface BulkGiveDialogProps extends Closable {
  /** One side is selected in a list, and the other is asked for. */
  vehicles?: Selection<string, VehicleFilter>;
  characters?: Selection<string, CharacterFilter>;
  onDone: () => void;
}

export function BulkGiveDialog({ vehicles, characters, ...dialog }: BulkGiveDialogProps): ReactElement {
  const [vehicle, setVehicle] = useState<Named | null>(null);
  const [grantee, setGrantee] = useState<Grantee | null>(null);
  const [level, setLevel] = useState<Level>("Drive");
  const [expiresAt, setExpiresAt] = useState<End>(null);

  const on = vehicles ?? (vehicle && { ids: [vehicle.id] });
  const chosen =
    grantee && (grantee.type === "group" ? { groupId: grantee.id } : { characters: { ids: [grantee.id] } });
  const to = characters ? { characters } : chosen;

  return (
    <BulkDialog
      title={vehicles ? "Give access to the selected vehicles" : "Give the selected characters access"}
      verb="Give"
      input={on && to && expiresAt !== undefined ? { vehicles: on, to, level, expiresAt } : undefined}
      run={(input) => api.grants.bulkGive(input)}
      {...dialog}
    >
      {vehicles ? (
        <GranteeField value={grantee} onChange={setGrantee} />
      ) : (
        <VehicleField value={vehicle} onChange={setVehicle} />
      )}
      <div className="grid gap-4 sm:grid-cols-[13rem_1fr]">
        <LevelField value={level} onChange={setLevel} />
        <EndField value={expiresAt} onChange={setExpiresAt} />
      </div>
    </BulkDialog>
  );
}
