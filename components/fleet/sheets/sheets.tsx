"use client";

import { useQueryState } from "nuqs";
import type { ReactElement } from "react";
import { DownloadLink } from "@/components/fleet/common/download-link";
import { choiceParam } from "@/components/lists/list-params";
import { useMay } from "@/components/shell/staff";
import { Box, PageBody, PageHeader, Section } from "@/components/ui/page";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { TabPanel, Tabs } from "@/components/ui/tabs";
import { SHEET_KINDS, type SheetKind } from "@/lib/formats/csv/limits";
import { SheetImport } from "./sheet-import";

const KIND_PARAM = choiceParam(...SHEET_KINDS);

const SHEETS: Record<SheetKind, { label: string; columns: Record<string, string> }> = {
  characters: {
    label: "Characters",
    columns: { Id: "The game’s id", Name: "The character’s name", "Steam ID": "17 digits, or empty" },
  },
  vehicles: {
    label: "Vehicles",
    columns: {
      Id: "The game’s id",
      Plate: "Different for every vehicle",
      Model: "A model’s name",
      Owner: "A character’s id or name, or empty",
      "Owner group": "A group’s name, in place of an owner",
      Impounded: "Yes, or empty",
      "Impound reason": "Why it is impounded",
    },
  },
  grants: {
    label: "Grants",
    columns: {
      Vehicle: "A plate or an id",
      Character: "An id or a name",
      Group: "A group’s name, in place of a character",
      Level: "Use, Passenger or Drive",
      Expires: "A date such as 2031-05-23, with or without a time; empty for never",
      Reason: "Any text, or empty",
    },
  },
};

export function Sheets(): ReactElement {
  const [kind, setKind] = useQueryState("kind", KIND_PARAM);
  const isAdmin = useMay("administer");
  return (
    <>
      <PageHeader title="Sheets" />
      <Tabs
        label="Kind of sheet"
        value={kind}
        onChange={setKind}
        tabs={SHEET_KINDS.map((value) => ({ value, label: SHEETS[value].label }))}
        className="grow"
      >
        <TabPanel key={kind} value={kind} className="flex flex-col">
          <PageBody>
            <Section
              title="Export"
              description={`All ${kind} as CSV, which opens in any spreadsheet and imports again unchanged.`}
              actions={<DownloadLink route={`/sheets/${kind}`}>Export {kind}</DownloadLink>}
            />
            {isAdmin && (
              <Section
                title="Import"
                description="You see what would change before anything does. A sheet is applied whole or not at all, and can be undone."
              >
                <SheetImport kind={kind}>
                  <Columns kind={kind} />
                </SheetImport>
              </Section>
            )}
          </PageBody>
        </TabPanel>
      </Tabs>
    </>
  );
}

function Columns({ kind }: { kind: SheetKind }): ReactElement {
  return (
    <Box>
      <Table label="Columns">
        <thead>
          <tr>
            <Th className="sm:w-40">Column</Th>
            <Th>Holds</Th>
          </tr>
        </thead>
        <tbody>
          {Object.entries(SHEETS[kind].columns).map(([name, meaning]) => (
            <Tr key={name}>
              <Td className="font-medium">{name}</Td>
              <Td className="text-muted">{meaning}</Td>
            </Tr>
          ))}
        </tbody>
      </Table>
    </Box>
  );
}
