import type { ReactElement } from "react";
import { None } from "@/components/ui/cells";
import { Badge } from "@/components/ui/badge";
import { Time } from "@/components/ui/time";
import type { ENDING_SOON_DAYS, Grant } from "@/lib/api/contract/grants";

// Importing the value would bring the contract's schemas into the page. Its type keeps the two equal.
export const SOON_DAYS: typeof ENDING_SOON_DAYS = 7;

const ENDINGS = {
  expired: "Expired",
  revoked: "Revoked",
  replaced: "Replaced",
  transferred: "Owner changed",
  removed: "Removed",
};

/** When a grant will end, or how it did. */
export function GrantEnd({ grant }: { grant: Grant }): ReactElement {
  const { status, expiresAt, endedAt, endedBy } = grant;
  if (status === "active") return <Expiry at={expiresAt} />;
  const at = status === "expired" ? expiresAt : endedAt;
  return (
    <span className="flex flex-wrap items-center gap-x-2 text-muted">
      <Badge tone={status === "revoked" ? "danger" : "neutral"}>{ENDINGS[status]}</Badge>
      <span>
        {at && <Time value={at} format="date" />}
        {status === "revoked" && endedBy && ` by ${endedBy}`}
      </span>
    </span>
  );
}

export function Expiry({ at }: { at: string | null }): ReactElement {
  if (!at) return <None>Never</None>;
  const isSoon = Date.parse(at) - Date.now() < SOON_DAYS * 86_400_000;
  return (
    <Time
      value={at}
      format={isSoon ? "relative" : "date"}
      className={isSoon ? "font-medium text-warning" : "text-muted"}
    />
  );
}
