import { Bot } from "lucide-react";
import type { ReactElement } from "react";
import { Badge } from "@/components/ui/badge";
import type { RuleSetback } from "@/lib/diagnosis/rules";

const LABELS: Record<RuleSetback, string> = {
  failed: "Automatic rescue did not help",
  limit: "Too many automatic rescues",
};

/** Why someone whose finding has a rule needs staff all the same. */
export function SetbackBadge({ findings }: { findings: { setback?: RuleSetback }[] }): ReactElement | null {
  const setback = findings.find((finding) => finding.setback)?.setback;
  if (!setback) return null;
  return (
    <Badge icon={Bot} tone="accent">
      {LABELS[setback]}
    </Badge>
  );
}
