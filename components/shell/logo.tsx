import type { ReactElement } from "react";

export function Logo(): ReactElement {
  return (
    <span className="flex items-center gap-2 text-[14px] font-semibold tracking-tight">
      <img src="/icon.svg" alt="" width={22} height={22} />
      Motorpool
    </span>
  );
}
