"use client";

import * as Primitive from "radix-ui/tabs";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { cn } from "./cn";

interface TabsProps<Value extends string> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  tabs: readonly { value: Value; label: string; count?: number }[];
  /** With "manual", a tab is chosen by a press, and not as soon as it has the focus. */
  activationMode?: "automatic" | "manual";
  /** Shown at the far end of the row of tabs. */
  actions?: ReactNode;
  className?: string;
  listClassName?: string;
  /** A `TabPanel` for each tab. */
  children: ReactNode;
}

export function Tabs<Value extends string>(props: TabsProps<Value>): ReactElement {
  const { label, value, onChange, tabs, activationMode, actions, className, listClassName, children } = props;
  return (
    <Primitive.Root
      value={value}
      activationMode={activationMode}
      onValueChange={(next) => onChange(next as Value)}
      className={cn("flex min-h-0 min-w-0 flex-col", className)}
    >
      <div className={cn("flex shrink-0 items-center gap-2 border-b px-2", listClassName)}>
        <Primitive.List aria-label={label} className="-mb-px flex min-w-0 grow overflow-x-auto">
          {tabs.map((tab) => (
            <Primitive.Trigger
              key={tab.value}
              value={tab.value}
              className="flex h-9 items-center gap-1.5 border-b-2 border-transparent px-2 font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink"
            >
              {tab.label}
              {tab.count !== undefined && <span className="text-xs text-faint tabular-nums">{tab.count}</span>}
            </Primitive.Trigger>
          ))}
        </Primitive.List>
        {actions}
      </div>
      {children}
    </Primitive.Root>
  );
}

export function TabPanel({ className, ...rest }: ComponentProps<typeof Primitive.Content>): ReactElement {
  return <Primitive.Content className={cn("min-h-0 grow overflow-auto -outline-offset-2", className)} {...rest} />;
}
