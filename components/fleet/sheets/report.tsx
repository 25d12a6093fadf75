"use client";

import type { ReactElement } from "react";
import { EffectView } from "@/components/changes/effect-view";
import { LongList } from "@/components/lists/long-list";
import { None } from "@/components/ui/cells";
import { count } from "@/components/ui/count";
import { Notice } from "@/components/ui/notice";
import { Box } from "@/components/ui/page";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import type { Preview, PreviewPage } from "@/lib/api/contract/previews";
import type { SheetPreview, SheetReport } from "@/lib/api/contract/sheets";
import { Rows } from "./rows";

const NO_CHANGES = { total: 0, matching: 0, items: [] };

interface ReportProps {
  preview: SheetPreview;
  loadLosses: (page: PreviewPage) => Promise<SheetPreview>;
  onOutdated: () => unknown;
}

/** What an import would do with a sheet, losses first, or why it cannot. */
export function Report({ preview, loadLosses, onOutdated }: ReportProps): ReactElement {
  if (preview.errors.length > 0) return <Errors errors={preview.errors} />;
  return (
    <>
      <EffectView
        preview={effectOf(preview)}
        loadPage={(page) => loadLosses(page).then(effectOf)}
        onOutdated={onOutdated}
      />
      {preview.rows.length > 0 && <Rows key={preview.fingerprint} report={preview} />}
    </>
  );
}

/** The sheet's own rows stand in for the list of changes. */
function effectOf({ losses, notes, fingerprint, counts }: SheetPreview): Preview {
  const unchanged = counts.create + counts.change === 0 ? "There is nothing to import." : null;
  return { losses, notes, fingerprint, unchanged, changes: NO_CHANGES };
}

function Errors({ errors }: Pick<SheetReport, "errors">): ReactElement {
  return (
    <>
      <Notice tone="danger" title={`This sheet has ${count(errors.length, "problem")}`}>
        Nothing has been imported. Say above how to read the sheet, or mend it and choose it again.
      </Notice>
      <Box>
        <Table label="Problems" aria-rowcount={errors.length + 1} className="max-h-96">
          <thead>
            <tr aria-rowindex={1}>
              <Th className="w-0">Row</Th>
              <Th className="w-0">Column</Th>
              <Th>Problem</Th>
            </tr>
          </thead>
          <LongList as="tbody" rows={errors} ids={Object.keys(errors)}>
            {({ row, column, message }, place) => (
              <Tr key={place["data-index"]} aria-rowindex={place["data-index"] + 2} {...place}>
                <Td className="text-muted">{row ?? <None />}</Td>
                <Td className="whitespace-nowrap">{column ?? <None />}</Td>
                <Td className="wrap-anywhere">{message}</Td>
              </Tr>
            )}
          </LongList>
        </Table>
      </Box>
    </>
  );
}
