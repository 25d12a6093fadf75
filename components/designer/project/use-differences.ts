import { useQuery } from "@tanstack/react-query";
import { queries } from "@/lib/api/client";
import type { Model } from "@/lib/api/contract/models";
import type { Prefab } from "@/lib/formats/prefab/read-prefab";
import { offsetsInRoot } from "@/lib/layout/check-prefab";
import { differingOffsets, isSameShape } from "@/lib/layout/differences";
import type { VehicleShape } from "@/lib/layout/measure-vehicle";

/** What the project has otherwise than the model's published layout. Undefined until both are known. */
export function useDifferences(
  { id, published }: Model,
  prefab?: Prefab,
  shape?: VehicleShape | null,
): ("offsets" | "shape")[] | undefined {
  const layout = useQuery(queries.models.get.queryOptions({ input: { id }, enabled: published !== null })).data?.layout;
  if (!layout || !prefab || !shape) return undefined;
  return [
    ...(differingOffsets(layout.offsets, offsetsInRoot(prefab)).length > 0 ? (["offsets"] as const) : []),
    ...(isSameShape(layout.appearance, shape.layout.appearance) ? [] : (["shape"] as const)),
  ];
}
