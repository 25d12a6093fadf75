import { useState, type ReactElement } from "react";
import { Button } from "@/components/ui/button";
import { Inspector } from "@/components/ui/inspector";
import { Notice } from "@/components/ui/notice";
import { TabPanel, Tabs } from "@/components/ui/tabs";
import { useIsSideBySide, usePlayer, useSandbox } from "../player/use-player";
import { SideChoice } from "../side-choice";
import { Differences } from "./differences";
import { Occupancy } from "./occupancy";
import { RulesPanel } from "./rules";
import { WorldPanel } from "./world";

const TABS = [
  { value: "occupancy", label: "Occupancy" },
  { value: "world", label: "World" },
  { value: "rules", label: "Rules" },
] as const;

export function SandboxInspector(): ReactElement {
  const [tab, setTab] = useState<(typeof TABS)[number]["value"]>("occupancy");
  const picked = useSandbox((state) => state.picked);
  const [shownPick, setShownPick] = useState(picked);
  if (picked !== shownPick) {
    setShownPick(picked);
    if (picked) setTab("world");
  }

  if (useIsSideBySide()) {
    return (
      <Inspector label="Comparison">
        <Differences />
        <SideChoice className="mx-4 mt-3" />
        <Occupancy />
      </Inspector>
    );
  }
  return (
    <Inspector label="Inspector">
      <Tabs label="Inspector" tabs={TABS} value={tab} onChange={setTab} className="grow">
        <TabPanel value="occupancy" className="relative">
          <Notes />
          <Occupancy />
        </TabPanel>
        <TabPanel value="world" className="relative">
          <WorldPanel />
        </TabPanel>
        <TabPanel value="rules" className="relative">
          <RulesPanel />
        </TabPanel>
      </Tabs>
    </Inspector>
  );
}

function Notes(): ReactElement | null {
  const player = usePlayer();
  const notes = useSandbox((state) => state.notes);
  if (notes.length === 0) return null;
  return (
    <Notice className="mx-3 mt-3 text-xs">
      <ul className="flex max-h-32 flex-col gap-1 overflow-y-auto whitespace-pre-line" tabIndex={0} aria-label="Notes">
        {notes.map((note, index) => (
          <li key={index}>{note}</li>
        ))}
      </ul>
      <Button size="sm" variant="ghost" className="-mb-1.5 -ml-2" onClick={() => player.set({ notes: [] })}>
        Dismiss
      </Button>
    </Notice>
  );
}
