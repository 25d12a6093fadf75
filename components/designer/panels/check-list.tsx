import { ChevronRight, Wrench } from "lucide-react";
import { useEffect, useState, type ReactElement } from "react";
import { vectorText } from "@/components/designer/points";
import { VerdictIcon } from "@/components/designer/verdict";
import { useEditor, useLayout } from "@/components/designer/editor/editor-context";
import { Button } from "@/components/ui/button";
import { count } from "@/components/ui/count";
import { InspectorSection } from "@/components/ui/inspector";
import { Loading } from "@/components/ui/states";
import type { Check } from "@/lib/layout/check";
import { faultsOf } from "@/lib/layout/verdict";
import type { Vec3 } from "@/lib/space/vector";

export function CheckList(): ReactElement {
  const checks = useLayout((state) => state.checks);
  const faults = faultsOf(checks);
  const passes = checks.filter(({ verdict }) => verdict === "pass");
  return (
    <InspectorSection title="Checks">
      {checks.length === 0 && <Loading label="Measuring the shape" className="py-4" />}
      {faults.length > 0 && <Rows label="Problems" checks={faults} />}
      {passes.length > 0 && (
        <details className="group">
          <summary className="flex list-none items-center gap-2 rounded">
            <VerdictIcon verdict="pass" />
            <span className="grow">
              {faults.length === 0
                ? `All ${passes.length} checks pass`
                : count(passes.length, "other passes", "others pass")}
            </span>
            <ChevronRight className="text-faint group-open:rotate-90" />
          </summary>
          <div className="pt-2.5">
            <Rows label="Passing checks" checks={passes} />
          </div>
        </details>
      )}
    </InspectorSection>
  );
}

function Rows({ label, checks }: { label: string; checks: Check[] }): ReactElement {
  const { isEditable } = useEditor();
  return (
    <ul aria-label={label} className="flex flex-col gap-2.5">
      {checks.map((check) => (
        <li key={check.id} className="flex gap-2">
          <VerdictIcon verdict={check.verdict} className="mt-0.5" />
          <div className="flex min-w-0 flex-col items-start gap-1.5">
            <p className={check.verdict === "pass" ? "text-muted" : undefined}>{check.message}</p>
            {check.fix && isEditable && <FixButton check={check} fix={check.fix} />}
          </div>
        </li>
      ))}
    </ul>
  );
}

function FixButton({ check: { offset: name }, fix }: { check: Check; fix: Vec3 }): ReactElement {
  const { layoutStore, view } = useEditor();
  const [isPointedAt, setIsPointedAt] = useState(false);
  const show = (): void => setIsPointedAt(true);
  const hide = (): void => setIsPointedAt(false);

  useEffect(() => {
    if (!isPointedAt) return;
    view.setState({ preview: { name, position: fix } });
    return () => view.setState({ preview: null });
  }, [view, isPointedAt, name, fix]);

  function apply(): void {
    view.setState({ selected: name });
    layoutStore.getState().place({ [name]: fix });
  }

  return (
    <Button
      size="sm"
      icon={Wrench}
      onClick={apply}
      onPointerEnter={show}
      onFocus={show}
      onPointerLeave={hide}
      onBlur={hide}
    >
      Move to {vectorText(fix)}
    </Button>
  );
}
