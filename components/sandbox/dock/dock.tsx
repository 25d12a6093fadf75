import { ChevronsDown, ChevronsUp } from "lucide-react";
import { useState, type ReactElement } from "react";
import { cn } from "@/components/ui/cn";
import { IconButton } from "@/components/ui/icon-button";
import { TabPanel, Tabs } from "@/components/ui/tabs";
import { States } from "./states";
import { Timeline } from "./timeline";
import { Trace } from "./trace";
import { Transport } from "./transport";

const TABS = [
  { value: "timeline", label: "Timeline" },
  { value: "trace", label: "Trace" },
  { value: "states", label: "States" },
] as const;

/** The clock, above one of three ways of looking at what was decided. */
export function Dock(): ReactElement {
  const [tab, setTab] = useState<(typeof TABS)[number]["value"]>("timeline");
  const [isTall, setIsTall] = useState(false);
  const height = isTall ? "h-[58dvh]" : tab === "timeline" ? "h-52" : "h-72";
  return (
    <Tabs
      label="Views of the run"
      tabs={TABS}
      value={tab}
      onChange={setTab}
      className={cn("shrink-0 border-t", height)}
      listClassName="flex-wrap gap-y-0 *:first:grow-0"
      actions={
        <>
          <Transport />
          <IconButton
            size="sm"
            icon={isTall ? ChevronsDown : ChevronsUp}
            label={isTall ? "Make this panel lower" : "Make this panel taller"}
            onClick={() => setIsTall(!isTall)}
          />
        </>
      }
    >
      <TabPanel value="timeline">
        <Timeline />
      </TabPanel>
      <TabPanel value="trace" className="flex flex-col overflow-hidden data-[state=inactive]:hidden">
        <Trace />
      </TabPanel>
      <TabPanel value="states">
        <States />
      </TabPanel>
    </Tabs>
  );
}
