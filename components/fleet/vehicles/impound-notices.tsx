"use client";

import { useQuery } from "@tanstack/react-query";
import { LockOpen } from "lucide-react";
import type { ReactElement } from "react";
import { AdminButton } from "@/components/fleet/common/admin-button";
import { ReleaseImpoundDialog } from "@/components/fleet/dialogs";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { VehicleLink } from "@/components/ui/links";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { queries } from "@/lib/api/client";
import type { VehicleRef } from "@/lib/api/contract/refs";
import type { Vehicle } from "@/lib/api/contract/vehicles";

const UNDER_HEADER = "rounded-none border-x-0 border-t-0 px-4";
const PLATES_SHOWN = 20;

export function ReleaseImpoundButton({ vehicle, primary }: { vehicle: VehicleRef; primary?: boolean }): ReactElement {
  const open = useOpenDialog();
  return (
    <AdminButton
      variant={primary ? "primary" : undefined}
      icon={LockOpen}
      onClick={() => open(ReleaseImpoundDialog, { vehicle })}
    >
      Release from impound
    </AdminButton>
  );
}

export function ImpoundNotice({ vehicle }: { vehicle: Vehicle }): ReactElement | null {
  const { impound } = vehicle;
  if (!impound) return null;
  return (
    <Notice tone="warning" title={`Impounded: ${impound.reason}`} className={UNDER_HEADER}>
      By {impound.impoundedBy} on <Time value={impound.since} />. It admits nobody, and cannot be sold or lent.
    </Notice>
  );
}

/** The vehicles that a character could use if they were not impounded. */
export function SuspendedNotice({ characterId }: { characterId: string }): ReactElement | null {
  const input = { id: characterId, suspended: true, limit: PLATES_SHOWN };
  const { data } = useQuery(queries.access.ofCharacter.queryOptions({ input }));
  if (!data?.items.length) return null;
  return (
    <Notice tone="warning" className={UNDER_HEADER}>
      <div className="-my-0.5 flex flex-wrap items-center gap-1.5">
        An impound suspends their access to
        {data.items.map(({ vehicle }) => (
          <VehicleLink key={vehicle.id} vehicle={vehicle} />
        ))}
        {data.nextCursor && "and more"}
      </div>
    </Notice>
  );
}
