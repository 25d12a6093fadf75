"use client";

import { Search } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactElement } from "react";
import { Button } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";
import { may } from "@/lib/access/roles";
import { AccountMenu } from "./account-menu";
import { isWithin, WORKSPACES } from "./destinations";
import { Logo } from "./logo";
import { useStaff } from "./staff";

interface SidebarProps {
  onSearch: () => void;
  onNavigate?: () => void;
}

export function Sidebar({ onSearch, onNavigate }: SidebarProps): ReactElement {
  const { roles } = useStaff();
  const pathname = usePathname();
  const workspaces = WORKSPACES.map(({ name, pages }) => ({
    name,
    pages: pages.filter((page) => may(roles, page.needs)),
  })).filter(({ pages }) => pages.length > 0);

  return (
    <nav aria-label="Workspaces" className="flex h-full flex-col">
      <div className="flex h-14 shrink-0 items-center px-4 pt-2">
        <Logo />
      </div>
      <Button
        icon={Search}
        onClick={onSearch}
        aria-keyshortcuts="Control+K Meta+K"
        className="mx-2.5 justify-start gap-2 border-line px-2 font-normal text-muted"
      >
        Search
        <Kbd aria-hidden className="ml-auto">
          Ctrl K
        </Kbd>
      </Button>
      <div className="flex min-h-0 grow flex-col gap-4 overflow-y-auto px-2.5 py-4">
        {workspaces.map(({ name, pages }) => (
          <div key={name} role="group" aria-label={name} className="flex flex-col gap-px">
            <span aria-hidden className="px-2 pb-1 text-xs font-medium text-faint">
              {name}
            </span>
            {pages.map((page) => (
              <Link
                key={page.href}
                href={page.href}
                prefetch={false}
                onClick={onNavigate}
                aria-current={isWithin(pathname, page) ? "page" : undefined}
                className="flex h-7.5 shrink-0 items-center gap-2 rounded-md px-2 font-medium text-muted hover:bg-ink/4 hover:text-ink aria-[current]:bg-ink/7 aria-[current]:text-ink max-md:h-9"
              >
                <page.icon />
                {page.label}
              </Link>
            ))}
          </div>
        ))}
      </div>
      <AccountMenu onNavigate={onNavigate} />
    </nav>
  );
}
