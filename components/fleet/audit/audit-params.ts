import { parseAsIsoDateTime, type inferParserType } from "nuqs/server";
import { given, textParam } from "@/components/lists/list-params";
import type { AuditFilter } from "@/lib/api/contract/audit";

export const AUDIT_PARAMS = {
  search: textParam,
  action: textParam,
  actor: textParam,
  vehicle: textParam,
  character: textParam,
  from: parseAsIsoDateTime,
  to: parseAsIsoDateTime,
};

export function auditFilter(params: inferParserType<typeof AUDIT_PARAMS>): AuditFilter {
  const { search, action, actor, vehicle, character, from, to } = params;
  return {
    search: given(search),
    action: given(action),
    actorId: given(actor),
    vehicleId: given(vehicle),
    characterId: given(character),
    from: from?.toISOString(),
    // The page asks for a minute, and means all of it.
    to: to?.toISOString().replace(/:00\.000Z$/, ":59.999Z"),
  };
}
