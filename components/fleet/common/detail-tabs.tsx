"use client";

import { usePathname, useSearchParams } from "next/navigation";
import type { ReactElement, ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { TabPanel, Tabs } from "@/components/ui/tabs";
import { mayLeave, useHasUnsavedWork } from "@/components/ui/use-leave-warning";

export interface DetailTab {
  value: string;
  label: string;
  count?: number;
  content: ReactNode;
}

interface DetailTabsProps {
  label: string;
  tabs: [DetailTab, ...(DetailTab | false)[]];
  className?: string;
}

/** The tabs of a thing's page. Each has its own filters and selection, so a change of tab empties the address. */
export function DetailTabs({ label, tabs: offered, className }: DetailTabsProps): ReactElement {
  const tabs = offered.filter((tab) => tab !== false);
  const pathname = usePathname();
  const asked = useSearchParams().get("tab");
  const current = tabs.find(({ value }) => value === asked) ?? offered[0];
  // The focus comes back to a tab after the question, and would ask it again.
  const activationMode = useHasUnsavedWork() ? "manual" : "automatic";
  return (
    <Tabs
      activationMode={activationMode}
      label={label}
      tabs={tabs}
      value={current.value}
      onChange={(tab) => mayLeave() && history.replaceState(null, "", `${pathname}?tab=${tab}`)}
      className={cn("grow", className)}
    >
      {tabs.map(({ value, content }) => (
        <TabPanel key={value} value={value} className="flex flex-col">
          {content}
        </TabPanel>
      ))}
    </Tabs>
  );
}
