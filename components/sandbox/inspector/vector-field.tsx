import type { ComponentProps, ReactElement } from "react";
import { VectorInput } from "@/components/ui/vector-input";

export function VectorField(props: ComponentProps<typeof VectorInput>): ReactElement {
  return (
    <div className="flex flex-col gap-1.5">
      <p aria-hidden className="text-xs font-medium">
        {props.label}
      </p>
      <VectorInput precision={1} {...props} />
    </div>
  );
}
