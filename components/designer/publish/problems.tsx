import type { ReactElement } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { Notice } from "@/components/ui/notice";
import type { Verdict } from "@/lib/layout/verdict";

interface ProblemsProps {
  verdict: Verdict;
  problems: string[];
  isAcknowledged: boolean;
  onAcknowledge: (isAcknowledged: boolean) => void;
}

/** What the checks say of a layout that is about to reach the game. A failure has to be ticked off. */
export function Problems({ verdict, problems, isAcknowledged, onAcknowledge }: ProblemsProps): ReactElement {
  if (verdict === "pass") return <Notice tone="success">Every check passes.</Notice>;
  const fails = verdict === "fail";
  return (
    <>
      <Notice
        tone={fails ? "danger" : "warning"}
        title={fails ? "This layout fails a check" : "This layout has warnings"}
      >
        <ul className="mt-1 flex flex-col gap-1">
          {problems.map((problem) => (
            <li key={problem}>{problem}</li>
          ))}
        </ul>
      </Notice>
      {fails && (
        <Checkbox label="I know that it fails, and want it anyway" checked={isAcknowledged} onChange={onAcknowledge} />
      )}
    </>
  );
}
