import type { ReactElement, ReactNode } from "react";
import { POINT_NAMES } from "@/lib/vehicle/seats";
import type { Comparison } from "@/components/designer/publish/use-comparison";
import type { Tab } from "@/components/designer/tabs";
import { useEditor, useView } from "@/components/designer/editor/editor-context";
import { cn } from "@/components/ui/cn";
import { Kbd } from "@/components/ui/kbd";
import { useWebGL } from "@/components/viewport/webgl";
import { Scene } from "./scene";
import { ViewTools } from "./view-tools";

interface ViewportProps {
  tab: Tab;
  comparison: Comparison | null;
}

export function Viewport(props: ViewportProps): ReactElement {
  const webGL = useWebGL();
  const isPicking = useView((state) => state.isPicking);
  return (
    <div
      role="group"
      aria-label="Viewport"
      tabIndex={-1}
      className={cn(
        "relative min-w-0 grow outline-none max-lg:h-[55dvh] max-lg:shrink-0",
        isPicking && "cursor-crosshair",
      )}
    >
      <Scene {...props} />
      {webGL && (
        <>
          <ViewTools />
          <p className="pointer-events-none absolute bottom-3 left-3 mr-3 flex flex-wrap items-center gap-x-1.5 gap-y-1 rounded-md bg-viewport/85 px-2 py-1 text-xs text-muted">
            <Hint {...props} />
          </p>
        </>
      )}
    </div>
  );
}

function Hint({ tab, comparison }: ViewportProps): ReactNode {
  const { isEditable } = useEditor();
  const { view, isPicking, selected, showsExitMap } = useView((state) => state);
  if (comparison) return `Faint: ${comparison.from.label}. Solid: ${comparison.to.label}.`;
  if (tab === "shape") return "Each square on the ground is 12 in.";
  if (isPicking) {
    const deed = selected === "exitOffset" ? "stand" : `seat the ${POINT_NAMES[selected].toLowerCase()}`;
    return (
      <>
        Click a surface to {deed} on it. <Kbd>X</Kbd> reaches through the body, <Kbd>Esc</Kbd> stops.
      </>
    );
  }
  if (showsExitMap || tab === "trials") {
    return (
      <>
        <span className="size-2.5 rounded-xs bg-success/50" /> Valid exit
        <span className="ml-2 size-2.5 rounded-xs bg-danger/50" /> Refused
        <span className="ml-2 size-2.5 rounded-xs border border-line-strong" /> Too far to get back in
      </>
    );
  }
  if (view === "eyes") return "Drag to look around.";
  if (!isEditable) return "Drag to turn, scroll to zoom.";
  return (
    <>
      Drag a figure or its arrows.{" "}
      <span className="contents pointer-coarse:hidden">
        <Kbd>← ↑ ↓ →</Kbd> nudge it, <Kbd>PgUp</Kbd>
        <Kbd>PgDn</Kbd> raise and lower it.
      </span>
    </>
  );
}
