"use client";

import { Lock } from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page";
import { Empty } from "@/components/ui/states";
import { may, PERMISSIONS } from "@/lib/access/roles";
import { isWithin, WORKSPACES } from "./destinations";
import { useStaff } from "./staff";

/** Explains a page that the viewer's roles do not open. It is a courtesy: the API is what refuses. */
export function PageGuard({ children }: { children: ReactNode }): ReactNode {
  const { roles } = useStaff();
  const pathname = usePathname();
  const page = WORKSPACES.flatMap(({ pages }) => pages).find((candidate) => isWithin(pathname, candidate));
  if (!page || may(roles, page.needs)) return children;
  return (
    <>
      <PageHeader title={page.label} />
      <Empty icon={Lock} title={`This page needs the ${PERMISSIONS[page.needs].join(" or ")} role`}>
        An admin can change your roles on the Staff page.
      </Empty>
    </>
  );
}
