import type { inferParserType } from "nuqs/server";
import { choiceParam, given, textParam } from "@/components/lists/list-params";
import type { Inputs } from "@/lib/api/contract";

export const GRANT_PARAMS = {
  search: textParam,
  status: choiceParam("active", "ending", "expired", "ended", "all"),
  level: choiceParam("", "Use", "Passenger", "Drive"),
  vehicle: textParam,
  character: textParam,
  group: textParam,
  sort: choiceParam("given", "ends"),
  direction: choiceParam("desc", "asc"),
};

export type GrantParams = inferParserType<typeof GRANT_PARAMS>;

/** The one vehicle, character or group whose page the list is on. */
export type GrantScope = { vehicleId?: string; characterId?: string; groupId?: string };

export function grantListInput(params: GrantParams, scope: GrantScope = {}): Inputs["grants"]["list"] {
  const { search, status, level, vehicle, character, group, sort, direction } = params;
  return {
    search: given(search),
    status,
    level: level || undefined,
    vehicleId: given(vehicle),
    characterId: given(character),
    groupId: given(group),
    sort,
    direction,
    ...scope,
  };
}
