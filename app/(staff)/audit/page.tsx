import { createLoader } from "nuqs/server";
import type { ReactElement } from "react";
import { Audit } from "@/components/fleet/audit/audit";
import { AUDIT_PARAMS, auditFilter } from "@/components/fleet/audit/audit-params";
import { thingQueries } from "@/components/lists/thing-query";
import type { PageProps } from "@/components/shell/page-props";
import { paged } from "@/lib/api/client";
import { Prefetch } from "@/lib/api/prefetch";

export const metadata = { title: "Audit log" };

export default async function AuditPage({ searchParams }: PageProps): Promise<ReactElement> {
  const params = await createLoader(AUDIT_PARAMS)(searchParams);
  return (
    <Prefetch
      queries={(queries) => [
        queries.audit.list.infiniteOptions(paged(auditFilter(params))),
        queries.staff.list.queryOptions({ input: {} }),
        ...thingQueries(queries, { vehicle: params.vehicle, character: params.character }),
      ]}
    >
      <Audit />
    </Prefetch>
  );
}
