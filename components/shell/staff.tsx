"use client";

import { useQuery } from "@tanstack/react-query";
import { createContext, use, useEffect, type ReactElement, type ReactNode } from "react";
import { may, type Permission } from "@/lib/access/roles";
import { queries } from "@/lib/api/client";
import type { Outputs } from "@/lib/api/contract";
import type { Me } from "@/lib/api/contract/staff";
import { statusOf } from "@/lib/api/errors";
import { signInPath } from "./sign-in-path";

const StaffContext = createContext<Me | null>(null);

/** Follows the session: a change of roles shows at once, and the end of the session leads to the sign-in page. */
export function StaffProvider({ me, children }: { me: Outputs["session"]["get"]; children: ReactNode }): ReactElement {
  const { data, error } = useQuery(queries.session.get.queryOptions({ initialData: me }));
  const hasEnded = statusOf(error) === 401;
  useEffect(() => {
    if (hasEnded) location.assign(signInPath(location.pathname + location.search));
    else if (data.mustSetUpTwoStep) location.assign("/two-step");
  }, [hasEnded, data.mustSetUpTwoStep]);
  return <StaffContext value={data}>{children}</StaffContext>;
}

export function useStaff(): Me {
  return use(StaffContext)!;
}

export function useMay(permission: Permission): boolean {
  return may(useStaff().roles, permission);
}
