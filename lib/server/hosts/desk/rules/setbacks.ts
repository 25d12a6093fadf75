import type { TrackedFinding } from "@/lib/diagnosis/queue";
import type { RuleSetback } from "@/lib/diagnosis/rules";

export interface Case {
  hostId: string;
  finding: TrackedFinding;
}

export const keyOf = ({ hostId, finding }: Case): string => `${hostId} ${finding.since} ${finding.id}`;

/** The findings that their rules have handed to staff. */
export class Setbacks {
  private byCase = new Map<string, RuleSetback>();

  replace(cases: (Case & { setback: RuleSetback })[]): void {
    this.byCase = new Map(cases.map((it) => [keyOf(it), it.setback]));
  }

  /** Marks them among a report's findings, and keeps them in the queue however old they are. */
  mark(hostId: string, tracked: TrackedFinding[]): TrackedFinding[] {
    if (this.byCase.size === 0) return tracked;
    return tracked.map((finding) => {
      const setback = this.byCase.get(keyOf({ hostId, finding }));
      return setback ? { ...finding, setback, agedOut: false } : finding;
    });
  }
}
