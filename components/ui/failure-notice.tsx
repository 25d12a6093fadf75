import type { ReactElement, ReactNode } from "react";
import { Notice } from "./notice";

const reveal = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: "nearest" });

/** Why a press did nothing. It stands at the end of a form, which may be out of sight, so it scrolls into view. */
export function FailureNotice({ children }: { children: ReactNode }): ReactElement {
  return (
    <div ref={reveal} className="scroll-mb-5">
      <Notice tone="danger">{children}</Notice>
    </div>
  );
}
