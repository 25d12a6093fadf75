import { createLoader } from "nuqs/server";
import type { ReactElement } from "react";
import { Staff } from "@/components/fleet/staff/staff";
import { STAFF_PARAMS, staffListInput } from "@/components/fleet/staff/staff-params";
import type { PageProps } from "@/components/shell/page-props";
import { Prefetch } from "@/lib/api/prefetch";

export const metadata = { title: "Staff" };

export default async function StaffPage({ searchParams }: PageProps): Promise<ReactElement> {
  const params = await createLoader(STAFF_PARAMS)(searchParams);
  return (
    <Prefetch queries={(queries) => [queries.staff.list.queryOptions({ input: staffListInput(params) })]}>
      <Staff />
    </Prefetch>
  );
}
