import { Info, OctagonAlert, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { Badge } from "@/components/ui/badge";
import { SEVERITY, type FindingCode } from "@/lib/diagnosis/findings";
import { FINDING_TITLES } from "@/lib/diagnosis/wording";

export const SEVERITY_LOOKS = {
  stuck: { icon: OctagonAlert, tone: "danger", className: "text-danger" },
  broken: { icon: TriangleAlert, tone: "warning", className: "text-warning" },
  notice: { icon: Info, tone: "neutral", className: "text-muted" },
} as const;

export function FindingBadge({ code }: { code: FindingCode }): ReactElement {
  const { icon, tone } = SEVERITY_LOOKS[SEVERITY[code]];
  return (
    <Badge icon={icon} tone={tone} title={code}>
      {FINDING_TITLES[code]}
    </Badge>
  );
}
