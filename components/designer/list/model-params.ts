import type { inferParserType } from "nuqs/server";
import { choiceParam, given, textParam } from "@/components/lists/list-params";
import type { Inputs } from "@/lib/api/contract";

export const MODEL_PARAMS = {
  search: textParam,
  status: choiceParam("", "pass", "warn", "fail", "unpublished", "removed"),
};

export function modelListInput({ search, status }: inferParserType<typeof MODEL_PARAMS>): Inputs["models"]["list"] {
  return { search: given(search), status: status || undefined };
}

/** The list, as a model's page links back to it. */
export const MODELS = { href: "/models", label: "Models" };
