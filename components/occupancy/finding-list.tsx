import type { ReactElement, ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { SEVERITY, type Finding } from "@/lib/diagnosis/findings";
import { explainFinding, type Names } from "@/lib/diagnosis/wording";
import { SEVERITY_LOOKS } from "./finding-badge";

interface FindingListProps<Item extends Finding> {
  findings: Item[];
  names: Names;
  /** Shown beside a finding's title. */
  action?: (finding: Item) => ReactNode;
  /** Replaces the usual remedy, unless it gives null. */
  remedy?: (finding: Item) => string | null;
}

/** Findings with their causes and remedies. */
export function FindingList<Item extends Finding>({
  findings,
  names,
  action,
  remedy,
}: FindingListProps<Item>): ReactElement {
  if (findings.length === 0) return <p className="text-muted">Nobody is stuck.</p>;
  return (
    <ul aria-label="Findings" className="flex flex-col gap-3">
      {findings.map((finding) => {
        const { title, cause, remedy: usual } = explainFinding(finding, names);
        const { icon: Icon, className } = SEVERITY_LOOKS[SEVERITY[finding.code]];
        return (
          <li key={JSON.stringify([finding.code, finding.who, finding.vehicle, finding.seat])} className="flex gap-2">
            <Icon className={cn("mt-0.5", className)} />
            <div className="flex min-w-0 grow flex-col gap-1 wrap-anywhere">
              <div className="flex flex-wrap items-center justify-between gap-x-2">
                <p className="flex flex-wrap items-baseline gap-x-2">
                  <span className="font-medium">{title}</span>
                  <code className="text-2xs text-faint">{finding.code}</code>
                </p>
                {action?.(finding)}
              </div>
              <p>{cause}</p>
              <p className="text-muted">{remedy?.(finding) ?? usual}</p>
            </div>
          </li>
        );
      })}
    </ul>
  );
}
