import type { ReactElement, ReactNode } from "react";

interface AccountRowProps {
  title: string;
  badge?: ReactNode;
  detail: ReactNode;
  /** Its buttons. */
  children?: ReactNode;
}

export function AccountRow({ title, badge, detail, children }: AccountRowProps): ReactElement {
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3">
      <div className="min-w-0 grow basis-40">
        <p className="flex items-center gap-2 font-medium">
          {title} {badge}
        </p>
        <p className="text-muted wrap-anywhere">{detail}</p>
      </div>
      {children && <div className="flex flex-wrap gap-2">{children}</div>}
    </li>
  );
}
