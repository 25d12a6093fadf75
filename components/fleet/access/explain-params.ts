import { createSerializer, parseAsIsoDateTime, type inferParserType } from "nuqs/server";
import { choiceParam, textParam } from "@/components/lists/list-params";
import type { Inputs } from "@/lib/api/contract";

export const EXPLAIN_PARAMS = {
  character: textParam,
  vehicle: textParam,
  level: choiceParam("Drive", "Passenger", "Use"),
  at: parseAsIsoDateTime,
};

type ExplainParams = inferParserType<typeof EXPLAIN_PARAMS>;

const serialize = createSerializer(EXPLAIN_PARAMS);

export function explainPath(question: Partial<ExplainParams>): string {
  return serialize("/explain", question);
}

export function explainInput(
  { character, vehicle, level, at }: ExplainParams,
  zone: string,
): Inputs["access"]["explain"] {
  return { characterId: character, vehicleId: vehicle, level, at: at?.toISOString(), zone };
}
