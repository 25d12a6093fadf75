"use client";

import { useQuery } from "@tanstack/react-query";
import { Box, Car, Upload } from "lucide-react";
import dynamic from "next/dynamic";
import { useSearchParams } from "next/navigation";
import { lazy, Suspense, type ReactElement, type ReactNode } from "react";
import { DetailPlaceholder } from "@/components/lists/detail-placeholder";
import { useMay } from "@/components/shell/staff";
import { Button, ButtonLink } from "@/components/ui/button";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { plateOf } from "@/components/ui/links";
import { PageHeader } from "@/components/ui/page";
import { pathTo } from "@/components/ui/paths";
import { Empty, Loading } from "@/components/ui/states";
import { useHydrated } from "@/components/ui/use-hydrated";
import { api, queries } from "@/lib/api/client";
import type { Layout, ModelDetail } from "@/lib/api/contract/models";
import { DropTarget } from "./import/drop-target";
import { ModelMenu } from "./list/model-menu";
import { MODELS } from "./list/model-params";

const ModelEditor = lazy(async () => ({ default: (await import("./model-editor")).ModelEditor }));
const VehicleEditor = lazy(async () => ({ default: (await import("./vehicle-editor")).VehicleEditor }));
const ShapeDialog = dynamic(async () => (await import("./import/shape-dialog")).ShapeDialog);

function Plain({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <>
      <PageHeader title={title} parent={MODELS} />
      {children}
    </>
  );
}

export function ModelPage({ id }: { id: string }): ReactElement {
  const query = useQuery(queries.models.get.queryOptions({ input: { id } }));
  const vehicleId = useSearchParams().get("vehicle");
  const isHydrated = useHydrated();
  const model = query.data;
  if (!model) return <DetailPlaceholder id={id} parent={MODELS} query={query} />;
  if (!model.layout && !model.startingLayout && !model.draft) return <Shapeless model={model} />;

  // The editors start from this tab's storage and draw in 3D, so the server renders neither.
  const loading = (
    <Plain title={model.name}>
      <Loading />
    </Plain>
  );
  if (!isHydrated) return loading;
  return (
    <Suspense fallback={loading}>
      {vehicleId ? <OneVehicle model={model} id={vehicleId} /> : <ModelEditor key={id} model={model} />}
    </Suspense>
  );
}

function OneVehicle({ model, id }: { model: ModelDetail; id: string }): ReactElement {
  const query = useQuery(queries.vehicles.get.queryOptions({ input: { id } }));
  const vehicle = query.data;
  if (!vehicle) return <DetailPlaceholder id={id} parent={MODELS} query={query} />;
  const isOfModel = vehicle.model?.id === model.id;
  if (isOfModel && model.layout)
    return <VehicleEditor key={id} model={model} layout={model.layout} vehicle={vehicle} />;
  return (
    <Plain title={model.name}>
      <Empty
        icon={Car}
        title={
          isOfModel ? `${model.name} has no published layout to override` : `${plateOf(vehicle)} is not of this model`
        }
        action={<ButtonLink href={pathTo("model", model.id)}>Open {model.name}</ButtonLink>}
      />
    </Plain>
  );
}

/** A model that a script added by its name alone. */
function Shapeless({ model }: { model: ModelDetail }): ReactElement {
  const open = useOpenDialog();
  const isEditable = useMay("design") && !model.removedAt;
  const onLayout = (layout: Layout): Promise<void> => api.models.saveDraft({ id: model.id, layout, baseRevision: 0 });
  const bring = (files?: File[]): void => open(ShapeDialog, { model, files, onLayout });
  return (
    <DropTarget label="Drop to import the shape" disabled={!isEditable} onFiles={bring} className="flex grow flex-col">
      <PageHeader title={model.name} parent={MODELS}>
        <ModelMenu model={model} prominent />
      </PageHeader>
      <Empty
        icon={Box}
        title={`${model.name} has no shape yet`}
        action={
          isEditable && (
            <Button variant="primary" icon={Upload} onClick={() => bring()}>
              Import a shape
            </Button>
          )
        }
      >
        {isEditable ? "Drop its model or prefab here, or give it a plain box." : "A designer can import one."}
      </Empty>
    </DropTarget>
  );
}
