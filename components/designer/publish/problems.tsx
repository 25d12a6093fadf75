import type { ReactElement } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { count } from "@/components/ui/count";
import { plateOf } from "@/components/ui/links";
import { Notice } from "@/components/ui/notice";
import type { PublicationPreview } from "@/lib/api/contract/models";
import type { Verdict } from "@/lib/layout/verdict";

interface ProblemsProps {
  verdict: Verdict;
  problems: string[];
  failingVehicles?: PublicationPreview["failingVehicles"];
  isAcknowledged: boolean;
  onAcknowledge: (isAcknowledged: boolean) => void;
}

/** What the checks say of a layout that is about to reach the game. A failure has to be ticked off. */
export function Problems(props: ProblemsProps): ReactElement {
  const { verdict, problems, failingVehicles = [], isAcknowledged, onAcknowledge } = props;
  const fails = verdict === "fail";
  const failsVehicles = failingVehicles.length > 0;
  if (verdict === "pass" && !failsVehicles) return <Notice tone="success">Every check passes.</Notice>;
  return (
    <>
      {failsVehicles && (
        <Notice
          tone="danger"
          title={`This makes ${count(failingVehicles.length, "vehicle with overrides", "vehicles with overrides")} fail a check`}
        >
          <ul aria-label="Failing vehicles" tabIndex={0} className="mt-1 flex max-h-48 flex-col gap-1 overflow-y-auto">
            {failingVehicles.map((vehicle) => (
              <li key={vehicle.id}>
                <span className="mr-1 font-mono text-xs font-medium">{plateOf(vehicle)}</span>{" "}
                {vehicle.problems.join(" ")}
              </li>
            ))}
          </ul>
        </Notice>
      )}
      {verdict !== "pass" && (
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
      )}
      {(fails || failsVehicles) && (
        <Checkbox
          label={`I know that ${failingVehicles.length + Number(fails) > 1 ? "they fail" : "it fails"}, and want it anyway`}
          checked={isAcknowledged}
          onChange={onAcknowledge}
        />
      )}
    </>
  );
}
