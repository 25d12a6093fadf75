"use client";

import { useState, type ReactElement } from "react";
import { None } from "@/components/ui/cells";
import { Badge, type Tone } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { count } from "@/components/ui/count";
import { Notice } from "@/components/ui/notice";
import { Box } from "@/components/ui/page";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { SheetReport } from "@/lib/api/contract/sheets";

const ERRORS_AT_A_TIME = 500;

const ACTIONS: Record<SheetReport["plan"][number]["action"], { label: string; tone: Tone }> = {
  create: { label: "Create", tone: "success" },
  change: { label: "Change", tone: "accent" },
  skip: { label: "Skip", tone: "neutral" },
};

/** What an import would do with a sheet, or why it cannot. */
export function Report({ report }: { report: SheetReport }): ReactElement {
  return (
    <>
      {report.errors.length > 0 ? <Errors errors={report.errors} /> : <Plan report={report} />}
      {report.notes.map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
    </>
  );
}

function Errors({ errors }: Pick<SheetReport, "errors">): ReactElement {
  const [shown, setShown] = useState(ERRORS_AT_A_TIME);
  return (
    <>
      <Notice tone="danger" title={`This sheet has ${count(errors.length, "problem")}`}>
        Nothing has been imported. Mend the sheet and choose it again.
      </Notice>
      <Box>
        <Table label="Problems" className="max-h-96">
          <thead>
            <tr>
              <Th className="w-0">Row</Th>
              <Th className="w-0">Column</Th>
              <Th>Problem</Th>
            </tr>
          </thead>
          <tbody>
            {errors.slice(0, shown).map(({ row, column, message }, index) => (
              <Tr key={index}>
                <Td className="text-muted">{row ?? <None />}</Td>
                <Td className="whitespace-nowrap">{column ?? <None />}</Td>
                <Td className="wrap-anywhere">{message}</Td>
              </Tr>
            ))}
          </tbody>
        </Table>
      </Box>
      {errors.length > shown && (
        <Button className="self-start" onClick={() => setShown(shown + ERRORS_AT_A_TIME)}>
          Show more problems
        </Button>
      )}
    </>
  );
}

function Plan({ report: { counts, rows, plan } }: { report: SheetReport }): ReactElement {
  const total = counts.create + counts.change + counts.skip;
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const [create, change, skip] = [counts.create, counts.change, counts.skip].map((number) =>
    number.toLocaleString("en-GB"),
  );
  return (
    <>
      <Notice
        tone={counts.skip === total ? "info" : "success"}
        title={counts.skip === total ? "There is nothing to import" : "This sheet is ready"}
      >
        {create} to create, {change} to change, {skip} to skip.
        {total > rows.length && ` The first ${count(rows.length, "row")} are shown.`}
      </Notice>
      {rows.length > 0 && (
        <Box>
          <Table label="The sheet as understood" className="max-h-96 whitespace-nowrap">
            <thead>
              <tr>
                <Th className="w-0">Row</Th>
                <Th>Action</Th>
                {columns.map((column) => (
                  <Th key={column} className="capitalize">
                    {column.replace(/Id$/, " ID")}
                  </Th>
                ))}
                <Th>Note</Th>
              </tr>
            </thead>
            <tbody>
              {plan.map(({ row, action, note }, index) => (
                <Tr key={row}>
                  <Td className="text-muted">{row}</Td>
                  <Td>
                    <Badge tone={ACTIONS[action].tone}>{ACTIONS[action].label}</Badge>
                  </Td>
                  {columns.map((column) => (
                    <Td key={column} className="max-w-56 truncate">
                      <Cell column={column} text={rows[index]?.[column]} />
                    </Td>
                  ))}
                  <Td className="text-muted">{note}</Td>
                </Tr>
              ))}
            </tbody>
          </Table>
        </Box>
      )}
    </>
  );
}

function Cell({ column, text }: { column: string; text: string | null | undefined }): ReactElement {
  if (!text) return <None />;
  return column === "expires" ? <Time value={text} /> : <>{text}</>;
}
