import { useDeferredValue, useMemo, type ReactElement } from "react";
import { VerdictIcon } from "@/components/designer/verdict";
import { useLayout } from "@/components/designer/editor/editor-context";
import { cn } from "@/components/ui/cn";
import { InspectorSection } from "@/components/ui/inspector";
import type { TrialId } from "@/lib/layout/parking";
import { bodyInGame, scaleOffsets } from "@/lib/layout/scale";
import { runTrials } from "@/lib/layout/trials";
import { TrialPicture } from "./trial-picture";

export function TrialsPanel({ onOpen }: { onOpen: (trial: TrialId) => void }): ReactElement {
  const { appearance, offsets } = useDeferredValue(useLayout(({ snapshot }) => snapshot.layout));
  const trials = useMemo(
    () => runTrials(bodyInGame(appearance), scaleOffsets(offsets, appearance.scale)),
    [appearance, offsets],
  );
  const passed = trials.filter(({ verdict }) => verdict === "pass").length;
  return (
    <InspectorSection title="Parking trials">
      <p className="text-xs text-muted">
        <strong className="font-medium text-ink">
          {passed} of {trials.length} pass.
        </strong>{" "}
        No single exit passes them all, so they never hold up publishing. Choose one to watch it in the sandbox.
      </p>
      <ul className="grid grid-cols-2 gap-1.5">
        {trials.map(({ id, title, verdict, message }) => (
          <li key={id} className="flex">
            <button
              type="button"
              onClick={() => onOpen(id)}
              className={cn(
                "flex grow flex-col gap-0.5 rounded-lg border px-2.5 py-2 text-left text-xs hover:border-faint",
                verdict === "fail" && "border-danger/25 bg-danger/6",
              )}
            >
              <span className="flex items-start justify-between">
                <TrialPicture id={id} />
                <VerdictIcon verdict={verdict} />
              </span>
              <span className="font-medium">{title}</span>
              <span className="text-muted">{message}</span>
            </button>
          </li>
        ))}
      </ul>
    </InspectorSection>
  );
}
