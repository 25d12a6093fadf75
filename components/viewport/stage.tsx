"use client";

import { Canvas } from "@react-three/fiber";
import { MonitorOff } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { Empty } from "@/components/ui/states";
import { Surroundings } from "./surroundings";
import { useWebGL } from "./webgl";

export const FIELD_OF_VIEW = 35;

interface StageProps {
  /** Says what is shown, for those who cannot see it. */
  label: string;
  /** What can still be done in a browser without WebGL. */
  withoutWebGL: string;
  /** The height of the ground grid. */
  groundZ?: number;
  /** Draws every frame. Otherwise a frame is drawn when props change or `invalidate` is called. */
  animated?: boolean;
  className?: string;
  children: ReactNode;
}

/** A lit scene with a ground grid, in the engine's space: +Z up, in inches. It fills its parent. */
export function Stage({ label, withoutWebGL, groundZ = 0, animated, className, children }: StageProps): ReactNode {
  const webGL = useWebGL();
  return (
    <div className={cn("relative isolate size-full overflow-hidden bg-viewport select-none", className)}>
      {webGL && (
        <Canvas
          role="img"
          aria-label={label}
          style={{ position: "absolute", inset: 0 }}
          frameloop={animated ? "always" : "demand"}
          shadows="percentage"
          flat
          dpr={[1, 2]}
          camera={{ fov: FIELD_OF_VIEW, near: 4, far: 40_000, up: [0, 0, 1], position: [320, 280, 180] }}
          onCreated={({ gl }) => {
            gl.localClippingEnabled = true;
          }}
        >
          {children}
          <Surroundings groundZ={groundZ} />
        </Canvas>
      )}
      {webGL === false && (
        <div role="status" className="flex size-full">
          <Empty icon={MonitorOff} title="This browser has no WebGL, so there is no 3D view">
            {withoutWebGL}
          </Empty>
        </div>
      )}
    </div>
  );
}
