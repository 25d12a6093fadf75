import type { ReactElement } from "react";
import { None } from "@/components/ui/cells";
import { GranteeLink } from "@/components/ui/links";
import type { Grantee } from "@/lib/api/contract/refs";
import type { Vehicle } from "@/lib/api/contract/vehicles";

export function ownerOf({ owner, ownerGroup }: Vehicle): Grantee | null {
  return owner ? { type: "character", ...owner } : ownerGroup && { type: "group", ...ownerGroup };
}

/** An owner, as the API's inputs name one. */
export function ownerInput(owner: Grantee | null): { ownerId?: string; ownerGroupId?: string } {
  return owner?.type === "group" ? { ownerGroupId: owner.id } : { ownerId: owner?.id };
}

export function OwnerLink({ vehicle }: { vehicle: Vehicle }): ReactElement {
  const owner = ownerOf(vehicle);
  return owner ? <GranteeLink grantee={owner} /> : <None>Unowned</None>;
}
