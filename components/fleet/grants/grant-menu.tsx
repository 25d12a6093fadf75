"use client";

import { Ban, CalendarPlus, KeyRound, MessageCircleQuestion, Pencil } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactElement } from "react";
import { explainPath } from "@/components/fleet/access/explain-params";
import { ActionsMenu } from "@/components/ui/cells";
import { namedVehicle, plateOf } from "@/components/ui/links";
import { EditGrantDialog, ExtendDialog, GiveDialog, RevokeGrantDialog } from "@/components/fleet/dialogs";
import { useMay } from "@/components/shell/staff";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { MenuItem } from "@/components/ui/menu";
import type { Grant } from "@/lib/api/contract/grants";

export function grantName({ grantee, level, vehicle }: Grant): string {
  return `${grantee.name}’s ${level} grant on ${plateOf(vehicle)}`;
}

export function GrantMenu({ grant }: { grant: Grant }): ReactElement | null {
  const { id, vehicle, grantee, level, status, expiresAt } = grant;
  const isAdmin = useMay("administer");
  const open = useOpenDialog();
  const router = useRouter();
  if (!isAdmin && grantee.type === "group") return null;

  const isActive = status === "active";
  return (
    <ActionsMenu subject={grantName(grant)}>
      {grantee.type === "character" && (
        <MenuItem
          icon={MessageCircleQuestion}
          onSelect={() => router.push(explainPath({ character: grantee.id, vehicle: vehicle.id, level }))}
        >
          Explain access
        </MenuItem>
      )}
      {isAdmin && isActive && (
        <MenuItem icon={Pencil} onSelect={() => open(EditGrantDialog, { grant })}>
          Edit
        </MenuItem>
      )}
      {isAdmin && expiresAt && (isActive || status === "expired") && (
        <MenuItem icon={CalendarPlus} onSelect={() => open(ExtendDialog, { grants: { ids: [id] } })}>
          Extend
        </MenuItem>
      )}
      {isAdmin && !isActive && (
        <MenuItem icon={KeyRound} onSelect={() => open(GiveDialog, { vehicle: namedVehicle(vehicle), grantee, level })}>
          Give again
        </MenuItem>
      )}
      {isAdmin && isActive && (
        <MenuItem icon={Ban} danger onSelect={() => open(RevokeGrantDialog, { grant })}>
          Revoke
        </MenuItem>
      )}
    </ActionsMenu>
  );
}
