import { Ellipsis } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Button } from "./button";
import { Menu } from "./menu";

/** Stands where there is no value. */
export function None({ children = "—" }: { children?: string }): ReactElement {
  return <span className="whitespace-nowrap text-faint">{children}</span>;
}

/** An id, cut short where it is long. */
export function Id({ children }: { children: string }): ReactElement {
  return (
    <span title={children} className="block max-w-48 truncate font-mono text-xs text-muted">
      {children}
    </span>
  );
}

/** Free text on one line, cut short where it is long. */
export function Remark({ children }: { children: string }): ReactElement {
  return (
    <span title={children} className="line-clamp-1 wrap-anywhere text-muted">
      {children || <None />}
    </span>
  );
}

interface ActionsMenuProps {
  /** What the actions are for. */
  subject: string;
  /** In a page's header, and not in a row. */
  prominent?: boolean;
  children: ReactNode;
}

export function ActionsMenu({ subject, prominent, children }: ActionsMenuProps): ReactElement {
  const look = prominent ? {} : ({ variant: "ghost", size: "sm" } as const);
  return (
    <Menu
      trigger={
        <Button
          icon={Ellipsis}
          aria-label={`Actions for ${subject}`}
          className="aspect-square px-0 align-middle"
          {...look}
        />
      }
    >
      {children}
    </Menu>
  );
}
