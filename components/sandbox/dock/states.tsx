import { ShieldAlert, ShieldCheck } from "lucide-react";
import { memo, useCallback, useState, type ReactElement } from "react";
import { Properties, Property } from "@/components/ui/inspector";
import { StateBadge } from "@/components/ui/state-badge";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { TabPanel, Tabs } from "@/components/ui/tabs";
import { ARROWS, AUTHORITY, ENTER_REQUEST, failureRoute, type Arrow } from "@/lib/possession/arrows";
import { INVARIANTS } from "@/lib/possession/invariants";
import { tickText } from "../clock-text";
import { useControlled, useLatestDecision, useNames, usePlayer, useSandbox, useRun } from "../player/use-player";
import { SideChoice } from "../side-choice";
import { StateDiagram } from "./state-diagram";

const TABS = [
  { value: "arrow", label: "Arrow" },
  { value: "table", label: "Decision table" },
  { value: "invariants", label: "Invariants" },
] as const;

/** The diagram, lit for the character under control. Until an arrow is picked, the fields are those of the latest. */
export function States(): ReactElement {
  const who = useControlled();
  const latest = useLatestDecision();
  const [tab, setTab] = useState<(typeof TABS)[number]["value"]>("arrow");
  const [picked, setPicked] = useState<Arrow>();
  const arrow = picked ?? ARROWS.find(({ name }) => name === latest?.event) ?? ENTER_REQUEST;
  const pick = useCallback((chosen: Arrow) => {
    setPicked(chosen);
    setTab("arrow");
  }, []);
  return (
    <div className="grid lg:h-full lg:grid-cols-2 lg:grid-rows-1">
      <div className="min-h-0 px-3 py-1.5">
        <StateDiagram state={who?.state} latest={latest} picked={arrow} onPick={pick} />
      </div>
      <Tabs
        label="The rules"
        tabs={TABS}
        value={tab}
        onChange={setTab}
        actions={<SideChoice />}
        className="text-xs lg:border-l"
      >
        <TabPanel value="arrow" className="px-4 py-2.5">
          <ArrowFields arrow={arrow} />
        </TabPanel>
        <TabPanel value="table">
          <DecisionTable picked={arrow} onPick={pick} />
        </TabPanel>
        <TabPanel value="invariants" className="px-4 py-2.5">
          <Invariants />
        </TabPanel>
      </Tabs>
    </div>
  );
}

function Conditions({ arrow }: { arrow: Arrow }): ReactElement {
  return (
    <ol className="list-decimal pl-4 marker:text-faint">
      {arrow.conditions.map(({ name, reasons }) => (
        <li key={name}>
          {name}{" "}
          {reasons.map((reason) => (
            <code key={reason} className="mr-1.5 inline-block text-2xs text-faint">
              {reason}
            </code>
          ))}
        </li>
      ))}
    </ol>
  );
}

function ArrowFields({ arrow }: { arrow: Arrow }): ReactElement {
  return (
    <>
      <h2 className="mb-2 flex flex-wrap items-center gap-1.5 text-sm font-semibold">
        <span className="mr-1">{arrow.name}</span>
        {arrow.from.length > 1 ? (
          <span className="font-normal text-muted">any other</span>
        ) : (
          <StateBadge state={arrow.from[0]!} />
        )}
        → <StateBadge state={arrow.to} />
      </h2>
      <Properties className="gap-y-1">
        <Property label="Event">{arrow.event}</Property>
        <Property label="Conditions">
          <Conditions arrow={arrow} />
        </Property>
        <Property label="Authority">the {AUTHORITY}</Property>
        <Property label="Movement rule">{arrow.movement}</Property>
        <Property label="Failure route">{failureRoute(arrow)}</Property>
      </Properties>
    </>
  );
}

const DecisionTable = memo(function DecisionTable(props: {
  picked: Arrow;
  onPick: (arrow: Arrow) => void;
}): ReactElement {
  return (
    <Table label="Decision table" className="h-full [&_:is(td,th):not(:first-child)]:pl-0">
      <thead>
        <tr>
          {["Arrow", "Conditions, in order", "Movement", "On failure"].map((heading) => (
            <Th key={heading}>{heading}</Th>
          ))}
        </tr>
      </thead>
      <tbody className="align-top">
        {ARROWS.map((arrow) => (
          <Tr key={arrow.name} selected={arrow === props.picked}>
            <Td>
              <button onClick={() => props.onPick(arrow)} className="link whitespace-nowrap">
                {arrow.name}
              </button>
              <p className="text-2xs text-muted">
                {arrow.from.length > 1 ? "any other" : arrow.from[0]} → {arrow.to}
              </p>
            </Td>
            <Td className="min-w-56">
              <Conditions arrow={arrow} />
            </Td>
            <Td>{arrow.movement}</Td>
            <Td>{failureRoute(arrow)}</Td>
          </Tr>
        ))}
      </tbody>
    </Table>
  );
});

function Invariants(): ReactElement {
  const player = usePlayer();
  const names = useNames();
  const tick = useSandbox(({ snapshot }) => snapshot.tick);
  const { violations } = useRun();
  return (
    <ul aria-label="Invariants" className="flex flex-col gap-1.5">
      {Object.entries(INVARIANTS).map(([name, meaning]) => {
        const broken = violations.find((violation) => violation.invariant === name && violation.tick <= tick);
        return (
          <li key={name} aria-label={name} className="flex gap-2">
            {broken ? <ShieldAlert className="text-danger" /> : <ShieldCheck className="text-success" />}
            <p className="grow">
              <code className="font-medium">{name}</code> <span className="text-muted">{meaning}</span>
            </p>
            {broken ? (
              <button onClick={() => player.seek(broken.tick)} className="link self-start text-right">
                Broke at {tickText(broken.tick)}, for {names.character(broken.who)}
              </button>
            ) : (
              <span className="text-faint">Holds</span>
            )}
          </li>
        );
      })}
    </ul>
  );
}
