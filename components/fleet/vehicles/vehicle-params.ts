import type { inferParserType } from "nuqs/server";
import { choiceParam, given, textParam } from "@/components/lists/list-params";
import type { Inputs } from "@/lib/api/contract";

export const VEHICLE_PARAMS = {
  search: textParam,
  status: choiceParam("", "owned", "unowned", "unsorted", "impounded", "removed"),
  model: textParam,
  owner: textParam,
  group: textParam,
  sort: choiceParam("plate", "added"),
  direction: choiceParam("asc", "desc"),
};

export function vehicleListInput(params: inferParserType<typeof VEHICLE_PARAMS>): Inputs["vehicles"]["list"] {
  const { search, status, model, owner, group, sort, direction } = params;
  return {
    search: given(search),
    status: status || undefined,
    modelId: given(model),
    ownerId: given(owner),
    ownerGroupId: given(group),
    sort,
    direction,
  };
}
