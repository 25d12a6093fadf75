"use client";

import { useQuery } from "@tanstack/react-query";
import { ArrowRightLeft, Move3d } from "lucide-react";
import type { ReactElement } from "react";
import { HostsFetched } from "@/components/occupancy/hosts-fetched";
import { VehicleOccupancy } from "@/components/occupancy/live-occupancy";
import { AdminButton } from "@/components/fleet/common/admin-button";
import { TransferDialog } from "@/components/fleet/dialogs";
import { useMay } from "@/components/shell/staff";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { Inspector, InspectorSection, Properties, Property } from "@/components/ui/inspector";
import { pathTo, withQuery } from "@/components/ui/paths";
import { SeatBadge } from "@/components/ui/seat-badge";
import { Time } from "@/components/ui/time";
import { queries } from "@/lib/api/client";
import type { VehicleDetail } from "@/lib/api/contract/vehicles";
import { OFFSET_NAMES } from "@/lib/vehicle/offsets";
import { POINT_NAMES } from "@/lib/vehicle/seats";
import { OwnerLink, ownerOf } from "./owner";
import { VehicleModel } from "./vehicle-model";

export function VehicleInspector({ vehicle }: { vehicle: VehicleDetail }): ReactElement {
  const { id, model, impound, createdAt, removedAt } = vehicle;
  const open = useOpenDialog();
  const mayInspect = useMay("inspect");
  const transfer = !removedAt && !impound && (
    <AdminButton variant="ghost" size="sm" icon={ArrowRightLeft} onClick={() => open(TransferDialog, { vehicle })}>
      {ownerOf(vehicle) ? "Transfer" : "Assign an owner"}
    </AdminButton>
  );
  return (
    <Inspector label="About this vehicle">
      {model && <Thumbnail modelId={model.id} />}
      <InspectorSection title="Details" actions={transfer}>
        <Properties className="items-center">
          <Property label="Owner">
            <OwnerLink vehicle={vehicle} />
          </Property>
          <Property label="Model">
            <VehicleModel vehicle={vehicle} />
          </Property>
          <Property label="Game id">
            <code className="text-xs select-all">{id}</code>
          </Property>
          <Property label="Added">
            <Time value={createdAt} />
          </Property>
        </Properties>
      </InspectorSection>
      {mayInspect && (
        <InspectorSection title="Seats now">
          <VehicleOccupancy vehicleId={id} />
        </InspectorSection>
      )}
      <Layout vehicle={vehicle} />
      <InspectorSection title="Latest change, on the game servers" className="not-has-[ul]:hidden">
        <HostsFetched vehicleId={id} />
      </InspectorSection>
    </Inspector>
  );
}

function Thumbnail({ modelId }: { modelId: string }): ReactElement | null {
  const { data: model } = useQuery(queries.models.get.queryOptions({ input: { id: modelId } }));
  if (!model?.thumbnailUrl) return null;
  return (
    <img src={model.thumbnailUrl} alt={model.name} className="h-44 w-full shrink-0 border-b bg-sunken object-contain" />
  );
}

function Layout({ vehicle: { id, model, offsets, overrides } }: { vehicle: VehicleDetail }): ReactElement {
  const mayDesign = useMay("design");
  const inDesigner = model && (
    <ButtonLink
      variant="ghost"
      size="sm"
      icon={Move3d}
      href={withQuery(pathTo("model", model.id), { vehicle: offsets ? id : undefined })}
    >
      {mayDesign ? "Adjust" : "View in 3D"}
    </ButtonLink>
  );
  return (
    <InspectorSection title="Layout" actions={inDesigner}>
      {offsets ? (
        <Properties>
          {OFFSET_NAMES.map((name) => (
            <Property key={name} label={<SeatBadge seat={POINT_NAMES[name]} />}>
              <span className="flex flex-wrap items-center justify-between gap-x-2">
                <code className="text-xs">{offsets[name].map((inches) => Number(inches.toFixed(2))).join(", ")}</code>
                {overrides[name] && <Badge tone="accent">Overridden</Badge>}
              </span>
            </Property>
          ))}
        </Properties>
      ) : (
        <p className="text-muted">
          {model
            ? `${model.name} has no published layout yet.`
            : "Edit this vehicle and choose its model to give it a layout."}
        </p>
      )}
    </InspectorSection>
  );
}
