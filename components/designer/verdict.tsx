import { CircleCheck, CircleX, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import type { Verdict } from "@/lib/layout/verdict";

const VERDICT_LOOKS = {
  pass: { label: "Passes", icon: CircleCheck, tone: "success", className: "text-success" },
  warn: { label: "Warns", icon: TriangleAlert, tone: "warning", className: "text-warning" },
  fail: { label: "Fails", icon: CircleX, tone: "danger", className: "text-danger" },
} as const;

export function VerdictBadge({ verdict }: { verdict: Verdict }): ReactElement {
  const { label, icon, tone } = VERDICT_LOOKS[verdict];
  return (
    <Badge icon={icon} tone={tone}>
      {label}
    </Badge>
  );
}

export function VerdictIcon({ verdict, className }: { verdict: Verdict; className?: string }): ReactElement {
  const { label, icon: Icon, className: colour } = VERDICT_LOOKS[verdict];
  return <Icon role="img" aria-label={label} className={cn(colour, className)} />;
}
