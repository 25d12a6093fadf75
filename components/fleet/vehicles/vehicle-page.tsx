"use client";

import { useQuery } from "@tanstack/react-query";
import { Gamepad2, MessageCircleQuestion } from "lucide-react";
import type { ReactElement } from "react";
import { HolderList } from "@/components/fleet/access/access-lists";
import { explainPath } from "@/components/fleet/access/explain-params";
import { RemovedNotice } from "@/components/fleet/common/removed-notice";
import { DetailPlaceholder } from "@/components/lists/detail-placeholder";
import { DetailTabs } from "@/components/fleet/common/detail-tabs";
import { namedVehicle, plateOf } from "@/components/ui/links";
import { GiveButton } from "@/components/fleet/grants/give-button";
import { AuditList, GrantList } from "@/components/fleet/common/later-tabs";
import { useMay } from "@/components/shell/staff";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Split } from "@/components/ui/inspector";
import { PageHeader } from "@/components/ui/page";
import { vehicleInSandbox } from "@/components/viewport/open-in-sandbox";
import { queries } from "@/lib/api/client";
import { ImpoundNotice, ReleaseImpoundButton } from "./impound-notices";
import { VehicleInspector } from "./vehicle-inspector";
import { VehicleMenu } from "./vehicle-menu";

const PARENT = { href: "/vehicles", label: "Vehicles" };

export function VehiclePage({ id }: { id: string }): ReactElement {
  const query = useQuery(queries.vehicles.get.queryOptions({ input: { id } }));
  const isAdmin = useMay("administer");
  const mayInspect = useMay("inspect");
  const vehicle = query.data;
  if (!vehicle) return <DetailPlaceholder id={id} parent={PARENT} query={query} />;

  const plate = plateOf(vehicle);
  return (
    <>
      <PageHeader title={plate} parent={PARENT} meta={vehicle.demo && <Badge>Demo</Badge>}>
        {!vehicle.removedAt && (
          <>
            {isAdmin && <VehicleMenu vehicle={vehicle} prominent />}
            {vehicle.offsets && (
              <ButtonLink href={vehicleInSandbox(id)} icon={Gamepad2} className="max-md:hidden">
                Open in sandbox
              </ButtonLink>
            )}
            <ButtonLink href={explainPath({ vehicle: id })} icon={MessageCircleQuestion}>
              Explain access
            </ButtonLink>
            {vehicle.impound ? (
              <ReleaseImpoundButton vehicle={vehicle} primary />
            ) : (
              <GiveButton vehicle={namedVehicle(vehicle)} />
            )}
          </>
        )}
      </PageHeader>
      <RemovedNotice name={plate} removedAt={vehicle.removedAt} kind="vehicle" id={id} />
      <ImpoundNotice vehicle={vehicle} />
      <Split>
        <DetailTabs
          className="max-lg:max-h-[70dvh] max-lg:shrink-0"
          label={plate}
          tabs={[
            {
              value: "access",
              label: vehicle.impound ? "Suspended access" : "Who can use it",
              content: <HolderList vehicleId={id} suspended={vehicle.impound !== null} />,
            },
            {
              value: "grants",
              label: "Grants",
              count: vehicle.grantCount,
              content: <GrantList scope={{ vehicleId: id }} />,
            },
            mayInspect && { value: "history", label: "History", content: <AuditList filter={{ vehicleId: id }} /> },
          ]}
        />
        <VehicleInspector vehicle={vehicle} />
      </Split>
    </>
  );
}
