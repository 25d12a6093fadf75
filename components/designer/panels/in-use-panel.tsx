import { Car } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useMemo, type ReactElement } from "react";
import { useDrift } from "@/components/designer/in-game";
import { POINT_NAMES } from "@/lib/vehicle/seats";
import { useEditor } from "@/components/designer/editor/editor-context";
import { MoreRows } from "@/components/lists/more-rows";
import { PagedList } from "@/components/lists/paged-list";
import { usePaged } from "@/components/lists/use-paged";
import { FindingCounts } from "@/components/occupancy/finding-counts";
import { OffsetDrift } from "@/components/occupancy/offset-drift";
import { count } from "@/components/ui/count";
import { InspectorSection } from "@/components/ui/inspector";
import { plateOf } from "@/components/ui/links";
import { pathTo, withQuery } from "@/components/ui/paths";
import { Picker, type PickerSource } from "@/components/ui/picker";
import { SeatBadge } from "@/components/ui/seat-badge";
import { Loaded } from "@/components/ui/states";
import { mayLeave } from "@/components/ui/use-leave-warning";
import { api, paged, queries } from "@/lib/api/client";
import { OFFSET_NAMES } from "@/lib/vehicle/offsets";

/** What becomes of the layout after it is published: on single vehicles, and on the game servers. */
export function InUsePanel(): ReactElement {
  const { id } = useEditor().model;
  return (
    <>
      <Overrides />
      <Drift modelId={id} />
      <InspectorSection title="Players in trouble">
        <FindingCounts modelId={id} />
      </InspectorSection>
    </>
  );
}

function Overrides(): ReactElement {
  const { id: modelId, vehicleCount, published } = useEditor().model;
  const router = useRouter();
  const query = usePaged(queries.models.overrides.infiniteOptions(paged({ id: modelId })));
  const addressOf = (vehicle: string): string => withQuery(pathTo("model", modelId), { vehicle });
  const source = useMemo<PickerSource>(
    () => ({
      noun: "vehicle",
      icon: Car,
      searches: "Plate or id",
      async find(search, signal) {
        const { items } = await api.vehicles.list({ search, modelId, limit: 30 }, { signal });
        return items.map((vehicle) => ({ id: vehicle.id, name: plateOf(vehicle) }));
      },
    }),
    [modelId],
  );
  return (
    <InspectorSection title="Vehicles">
      <Loaded query={query}>
        {({ pages }) => (
          <>
            <p className="text-muted">
              {count(vehicleCount, "vehicle is", "vehicles are")} of this model.{" "}
              {pages[0]?.items.length ? "These override an offset:" : vehicleCount > 0 && "None overrides an offset."}
            </p>
            <PagedList query={query} idOf={({ id }) => id} className="-mb-1.5 empty:hidden">
              {(vehicle, place) => (
                <li key={vehicle.id} className="flex flex-wrap items-center gap-1 pb-1.5" {...place}>
                  <Link href={addressOf(vehicle.id)} prefetch={false} className="link mr-auto truncate">
                    {plateOf(vehicle)}
                  </Link>
                  {OFFSET_NAMES.filter((name) => vehicle.overrides[name]).map((name) => (
                    <SeatBadge key={name} seat={POINT_NAMES[name]} />
                  ))}
                </li>
              )}
            </PagedList>
          </>
        )}
      </Loaded>
      {query.hasNextPage && <MoreRows query={query} />}
      {published && vehicleCount > 0 && (
        <Picker
          source={source}
          label="Open one vehicle"
          placeholder="Open one vehicle"
          value={null}
          onChange={(vehicle) => vehicle && mayLeave() && router.push(addressOf(vehicle.id))}
        />
      )}
    </InspectorSection>
  );
}

function Drift({ modelId }: { modelId: string }): ReactElement {
  const drifts = useDrift(modelId).data?.items;
  return (
    <InspectorSection title="On the game servers">
      <OffsetDrift modelId={modelId} />
      {drifts?.length === 0 && <p className="text-muted">None reports other offsets than the published ones.</p>}
    </InspectorSection>
  );
}
