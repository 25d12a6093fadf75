"use client";

import { useDeferredValue, useMemo, useState, type ReactElement } from "react";
import { Pager } from "@/components/changes/pager";
import { None } from "@/components/ui/cells";
import { Box } from "@/components/ui/page";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { TabPanel, Tabs } from "@/components/ui/tabs";
import { Time } from "@/components/ui/time";
import { withLocalTimes } from "@/components/ui/time-text";
import { PREVIEW_PAGE_SIZE } from "@/lib/api/page-sizes";
import type { SheetReport } from "@/lib/api/contract/sheets";
import { fold } from "@/lib/formats/fold";

const ACTIONS = [
  { value: "change", label: "To change" },
  { value: "create", label: "To create" },
  { value: "skip", label: "To skip" },
] as const;
type Action = (typeof ACTIONS)[number]["value"];

/** Every row of a sheet as understood, those that overwrite something first. */
export function Rows({ report: { counts, rows, plan } }: { report: SheetReport }): ReactElement {
  const tabs = ACTIONS.map((tab) => ({ ...tab, count: counts[tab.value] })).filter(({ count }) => count > 0);
  const [chosen, setAction] = useState<Action>();
  const action = (tabs.find(({ value }) => value === chosen) ?? tabs[0]!).value;
  const [typed, setTyped] = useState("");
  const [offset, setOffset] = useState(0);
  const search = useDeferredValue(typed);
  const matching = useMemo(() => {
    const words = fold(search).split(" ").filter(Boolean);
    return plan
      .map((step, index) => ({ ...step, cells: rows[index]! }))
      .filter((step) => step.action === action)
      .filter(({ cells, note }) =>
        words.every((word) => fold([...Object.values(cells), note].join(" ")).includes(word)),
      );
  }, [plan, rows, action, search]);
  const shown = matching.slice(offset, offset + PREVIEW_PAGE_SIZE);
  const columns = [...new Set([rows[0]!, ...shown.map(({ cells }) => cells)].flatMap(Object.keys))];
  function find(text: string): void {
    setTyped(text);
    setOffset(0);
  }
  function changeTab(tab: Action): void {
    setAction(tab);
    find("");
  }

  return (
    <Box>
      <Tabs label="Rows" value={action} onChange={changeTab} tabs={tabs}>
        <TabPanel value={action} tabIndex={-1}>
          <Table key={offset} label="The sheet as understood" className="max-h-96 whitespace-nowrap">
            <thead>
              <tr>
                <Th className="w-0">Row</Th>
                {columns.map((column) => (
                  <Th key={column} className="capitalize">
                    {column.replace(/[A-Z]/g, " $&").replace(/Id$/, "ID")}
                  </Th>
                ))}
                {action !== "create" && <Th>Note</Th>}
              </tr>
            </thead>
            <tbody>
              {shown.map(({ row, cells, note }) => (
                <Tr key={row}>
                  <Td className="text-muted">{row}</Td>
                  {columns.map((column) => (
                    <Td key={column} title={cells[column] ?? undefined} className="max-w-56 truncate">
                      <Cell column={column} text={cells[column]} />
                    </Td>
                  ))}
                  {action !== "create" && (
                    <Td className="text-muted lg:min-w-56 lg:whitespace-normal">{withLocalTimes(note)}</Td>
                  )}
                </Tr>
              ))}
            </tbody>
          </Table>
        </TabPanel>
      </Tabs>
      {counts[action] > PREVIEW_PAGE_SIZE && (
        <Pager
          searchLabel="Find a row"
          search={typed}
          onSearch={find}
          offset={offset}
          onTurn={setOffset}
          matching={matching.length}
        />
      )}
    </Box>
  );
}

function Cell({ column, text }: { column: string; text: string | null | undefined }): ReactElement {
  if (column === "expires") return text ? <Time value={text} /> : <None>No end</None>;
  return text ? <>{text}</> : <None />;
}
