import type { inferParserType } from "nuqs/server";
import { choiceParam, given, textParam } from "@/components/lists/list-params";
import type { Inputs } from "@/lib/api/contract";

export const GROUP_PARAMS = {
  search: textParam,
  status: choiceParam("", "removed"),
  sort: choiceParam("name"),
  direction: choiceParam("asc", "desc"),
};

export function groupListInput({
  search,
  status,
  direction,
}: inferParserType<typeof GROUP_PARAMS>): Inputs["groups"]["list"] {
  return { search: given(search), removed: status === "removed" || undefined, direction };
}
