import dynamic from "next/dynamic";

// The lists behind a page's second and later tabs, loaded when their tab is opened.
// They have no placeholder, so that a link to the tab has its rows in the first paint.

export const GrantList = dynamic(async () => (await import("@/components/fleet/grants/grant-list")).GrantList);
export const AuditList = dynamic(async () => (await import("@/components/fleet/audit/audit-list")).AuditList);
