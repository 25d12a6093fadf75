import type { inferParserType } from "nuqs/server";
import { choiceParam, given, textParam } from "@/components/lists/list-params";
import type { Inputs } from "@/lib/api/contract";

export const CHARACTER_PARAMS = {
  search: textParam,
  status: choiceParam("", "removed"),
  group: textParam,
  sort: choiceParam("name", "added"),
  direction: choiceParam("asc", "desc"),
};

export function characterListInput(params: inferParserType<typeof CHARACTER_PARAMS>): Inputs["characters"]["list"] {
  const { search, status, group, sort, direction } = params;
  return { search: given(search), removed: status === "removed" || undefined, groupId: given(group), sort, direction };
}
