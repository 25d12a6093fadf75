import { useQuery } from "@tanstack/react-query";
import { Car, Plus, X } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactElement } from "react";
import { toast } from "sonner";
import { MODELS } from "@/components/designer/list/model-params";
import { useMay } from "@/components/shell/staff";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { count } from "@/components/ui/count";
import { errorText } from "@/components/ui/error-text";
import { IconButton } from "@/components/ui/icon-button";
import { Notice } from "@/components/ui/notice";
import { PageHeader, Toolbar } from "@/components/ui/page";
import { pathTo } from "@/components/ui/paths";
import { Select } from "@/components/ui/select";
import { Empty, Failed, Loading } from "@/components/ui/states";
import { useAction } from "@/components/ui/use-action";
import { api, queries } from "@/lib/api/client";
import { addVehicle, allModels, modelFor } from "@/lib/api/project-models";
import type { ChosenFolder } from "./browser-folders";
import { ChooseFolder } from "./choose-folder";
import { closeProject } from "./project-store";
import { useVehicles, type ListedVehicle } from "./use-vehicles";
import { VehicleCard } from "./vehicle-card";

export function VehicleList({ opened }: { opened: ChosenFolder }): ReactElement {
  const router = useRouter();
  const mayDesign = useMay("design");
  const [alsoShown, setAlsoShown] = useState<string[]>([]);
  const [unticked, setUnticked] = useState<string[]>([]);
  const { vehicles, otherPrefabs = [], error } = useVehicles(opened, alsoShown);
  const models = useQuery({ queryKey: [...queries.models.list.key(), "all"], queryFn: () => allModels(api) });

  const listed = vehicles ?? [];
  const all = listed.map(({ found }) => found);
  const modelOf = ({ found }: ListedVehicle): ReturnType<typeof modelFor> => modelFor(found, all, models.data ?? []);
  const addable = listed.filter(
    (vehicle) =>
      mayDesign && models.data && vehicle.measured?.shape && modelOf(vehicle)?.prefabPath !== vehicle.found.reference,
  );
  const chosen = addable.filter(({ found }) => !unticked.includes(found.path));
  const read = listed.filter(({ measured }) => measured).length;

  const adding = useAction(async () => {
    const added = [];
    for (const vehicle of chosen) {
      const { found, measured } = vehicle;
      if ("prefab" in found) added.push(await addVehicle(api, found, measured!.shape!, modelOf(vehicle)));
    }
    toast.success(`Added ${added.length === 1 ? added[0]!.name : count(added.length, "vehicle")}.`);
    if (added.length === 1) router.push(pathTo("model", added[0]!.id));
  });
  const failure = adding.error ?? models.error;

  return (
    <>
      <PageHeader title={opened.name} parent={MODELS}>
        <ChooseFolder label="Another folder" />
        <IconButton icon={X} label="Close the project" onClick={closeProject} />
        {addable.length > 0 && (
          <Button
            variant="primary"
            icon={Plus}
            busy={adding.isPending}
            disabled={chosen.length === 0}
            onClick={() => adding.mutate()}
          >
            Add {count(chosen.length, "vehicle")}
          </Button>
        )}
      </PageHeader>
      {vehicles && (
        <Toolbar className="min-h-12 gap-x-4">
          {addable.length > 1 && (
            <Checkbox
              label="Choose all"
              checked={chosen.length === addable.length}
              indeterminate={chosen.length > 0 && chosen.length < addable.length}
              onChange={(checked) => setUnticked(checked ? [] : all.map(({ path }) => path))}
            />
          )}
          <p role="status" className="grow text-muted">
            {read < listed.length ? `Building ${read + 1} of ${listed.length}…` : count(listed.length, "vehicle")}
          </p>
          {otherPrefabs.length > 0 && (
            <Select
              aria-label="Show another prefab"
              value=""
              options={[
                { value: "", label: "Show another prefab…" },
                ...otherPrefabs.map((path) => ({ value: path, label: path })),
              ]}
              onChange={(path) => setAlsoShown([path, ...alsoShown])}
              className="w-56"
            />
          )}
        </Toolbar>
      )}
      {failure && (
        <Notice tone="danger" className="mx-4 mt-4">
          {errorText(failure)}
        </Notice>
      )}
      {error ? (
        <Failed title={`${opened.name} could not be read`} error={error} />
      ) : !vehicles ? (
        <Loading label="Looking for vehicles" />
      ) : vehicles.length === 0 ? (
        <Empty icon={Car} title={`${opened.name} has no vehicle prefab`}>
          A vehicle has a component whose type ends in VehicleComponent.
          {otherPrefabs.length > 0 && " You can still show any other prefab, and add it."}
        </Empty>
      ) : (
        <div className="relative min-h-0 overflow-y-auto p-4">
          <ul aria-label="Vehicles" className="grid grid-cols-[repeat(auto-fill,minmax(16rem,1fr))] gap-4">
            {vehicles.map((vehicle) => {
              const { path } = vehicle.found;
              const onChange = (checked: boolean): void =>
                setUnticked(checked ? unticked.filter((other) => other !== path) : [...unticked, path]);
              const choice = addable.includes(vehicle) ? { checked: chosen.includes(vehicle), onChange } : undefined;
              return <VehicleCard key={path} vehicle={vehicle} model={modelOf(vehicle)} choice={choice} />;
            })}
          </ul>
        </div>
      )}
    </>
  );
}
