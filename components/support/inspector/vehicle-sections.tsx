"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import { Check, Move3d, X } from "lucide-react";
import dynamic from "next/dynamic";
import type { ReactElement } from "react";
import { ButtonLink } from "@/components/ui/button";
import { InspectorSection } from "@/components/ui/inspector";
import { pathTo, withQuery } from "@/components/ui/paths";
import { Loaded, Loading } from "@/components/ui/states";
import { useZone } from "@/components/ui/zone";
import { LEVEL_FOR_SEAT, type Level } from "@/lib/access/levels";
import { queries } from "@/lib/api/client";
import { VehicleName } from "../vehicle-name";
import type { InspectionDetails } from "./details";

const VehicleView = dynamic(async () => (await import("./vehicle-view")).VehicleView, {
  ssr: false,
  loading: () => <Loading />,
});

/** The character's vehicle as it stands, and their access to it. */
export function VehicleSections({ details }: { details: InspectionDetails }): ReactElement | null {
  const { vehicle, character, occupant, report } = details;
  const model = useQuery(
    queries.models.get.queryOptions({ input: vehicle?.model ? { id: vehicle.model.id } : skipToken }),
  );
  if (!vehicle) return null;

  const seat = occupant?.seats.find((held) => held.vehicle === vehicle.id)?.seat ?? "Passenger";
  const layout = vehicle.model && (
    <ButtonLink
      variant="ghost"
      size="sm"
      icon={Move3d}
      href={withQuery(pathTo("model", vehicle.model.id), { vehicle: vehicle.id })}
    >
      Layout
    </ButtonLink>
  );
  return (
    <>
      <InspectorSection title="Vehicle" actions={layout}>
        <div className="flex h-56 overflow-hidden rounded-lg border bg-viewport">
          {model.isLoading ? (
            <Loading />
          ) : (
            <VehicleView vehicle={vehicle} appearance={model.data?.layout?.appearance ?? null} report={report} />
          )}
        </div>
        <p className="flex flex-wrap items-center gap-2 text-muted">
          <VehicleName vehicle={vehicle} />
          {vehicle.model?.name}
        </p>
        {!model.isLoading && !model.data?.layout && (
          <p className="text-xs text-muted">Its shape is not known, so an ordinary car stands in.</p>
        )}
      </InspectorSection>
      {character.known && vehicle.known ? (
        <Access characterId={character.id} vehicleId={vehicle.id} level={LEVEL_FOR_SEAT[seat]} />
      ) : (
        <InspectorSection title="Access">
          <p className="text-muted">
            Cannot tell. The fleet does not have this {character.known ? "vehicle" : "character"}.
          </p>
        </InspectorSection>
      )}
    </>
  );
}

function Access(question: { characterId: string; vehicleId: string; level: Level }): ReactElement {
  const query = useQuery(queries.access.explain.queryOptions({ input: { ...question, zone: useZone() } }));
  const { characterId: character, vehicleId: vehicle, level } = question;
  const more = (
    <ButtonLink variant="ghost" size="sm" href={withQuery("/explain", { character, vehicle, level })}>
      Explain in full
    </ButtonLink>
  );
  return (
    <InspectorSection title="Access" actions={more}>
      <Loaded query={query}>
        {({ allowed, sentence }) => (
          <p className="flex gap-2 wrap-anywhere">
            {allowed ? <Check className="mt-0.5 text-success" /> : <X className="mt-0.5 text-danger" />}
            {sentence}
          </p>
        )}
      </Loaded>
    </InspectorSection>
  );
}
