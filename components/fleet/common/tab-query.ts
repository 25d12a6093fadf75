import { createLoader, type SearchParams } from "nuqs/server";
import { GRANT_PARAMS, grantListInput, type GrantScope } from "@/components/fleet/grants/grant-params";
import { paged, type Queries } from "@/lib/api/client";
import type { AuditFilter } from "@/lib/api/contract/audit";

/** What the Grants, History or Support tab of a thing's page shows, if the address opens one of them. */
export function tabQuery(
  queries: Queries,
  params: SearchParams,
  grants: GrantScope,
  history: AuditFilter = grants,
): { queryKey: readonly unknown[] } | undefined {
  if (params.tab === "history") return queries.audit.list.infiniteOptions(paged(history));
  if (params.tab === "support" && grants.characterId)
    return queries.desk.history.queryOptions({ input: { characterId: grants.characterId } });
  if (params.tab !== "grants") return undefined;
  return queries.grants.list.infiniteOptions(paged(grantListInput(createLoader(GRANT_PARAMS)(params), grants)));
}
