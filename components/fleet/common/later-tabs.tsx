import dynamic from "next/dynamic";
import { Loading } from "@/components/ui/states";

// The lists behind a page's second and later tabs, loaded when their tab is opened.

export const GrantList = dynamic(async () => (await import("@/components/fleet/grants/grant-list")).GrantList, {
  loading: () => <Loading />,
});
export const AuditList = dynamic(async () => (await import("@/components/fleet/audit/audit-list")).AuditList, {
  loading: () => <Loading />,
});
