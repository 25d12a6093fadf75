import type { inferParserType } from "nuqs/server";
import { choiceParam, given, textParam } from "@/components/lists/list-params";
import type { Inputs } from "@/lib/api/contract";

export const STAFF_PARAMS = { search: textParam, status: choiceParam("", "removed") };

export function staffListInput({ search, status }: inferParserType<typeof STAFF_PARAMS>): Inputs["staff"]["list"] {
  return { search: given(search), removed: status === "removed" || undefined };
}
