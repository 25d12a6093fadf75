"use client";

import { FileSpreadsheet } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import { useForm } from "react-hook-form";
import { announce } from "@/components/changes/announce";
import { ReasonField } from "@/components/changes/reason-dialog";
import { usePreview, type Previewed } from "@/components/changes/use-preview";
import { Button } from "@/components/ui/button";
import { count } from "@/components/ui/count";
import { FileDrop } from "@/components/ui/file-drop";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Box } from "@/components/ui/page";
import { Progress } from "@/components/ui/progress";
import { Loaded } from "@/components/ui/states";
import { useZone } from "@/components/ui/zone";
import { api } from "@/lib/api/client";
import type { Inputs } from "@/lib/api/contract";
import type { Receipt } from "@/lib/api/contract/base";
import type { ImportProgress, SheetPreview } from "@/lib/api/contract/sheets";
import { describeProgress, shareDone } from "@/lib/api/import-progress";
import { MAX_SHEET_BYTES, MAX_SHEET_ROWS, type SheetKind } from "@/lib/formats/csv/limits";
import { ReadingFields, type Reading } from "./reading";
import { Report } from "./report";

const MAX_MEGABYTES = MAX_SHEET_BYTES / 1024 ** 2;

/** `children` show until a file is chosen. */
export function SheetImport({ kind, children }: { kind: SheetKind; children: ReactNode }): ReactElement {
  const [file, setFile] = useState<File>();
  if (file && file.size <= MAX_SHEET_BYTES)
    return <ChosenSheet kind={kind} file={file} onLeave={() => setFile(undefined)} />;
  return (
    <>
      <FileDrop
        label={`Choose a sheet of ${kind}`}
        hint={`CSV with commas, semicolons or tabs, and up to ${count(MAX_SHEET_ROWS, "row")}. Drop it here, or click to choose.`}
        accept=".csv,.tsv,.txt,text/csv"
        onFiles={([chosen]) => setFile(chosen)}
      />
      {file && (
        <Notice tone="danger">
          {file.name} is over {MAX_MEGABYTES} MB. Split it into smaller sheets.
        </Notice>
      )}
      {children}
    </>
  );
}

function ChosenSheet({ kind, file, onLeave }: { kind: SheetKind; file: File; onLeave: () => void }): ReactElement {
  const [reading, setReading] = useState<Reading>({ encoding: "utf-8", zone: useZone(), columns: [] });
  const upload = { kind, file, ...reading };
  const preview = usePreview(reading, () => api.sheets.preview(upload));

  return (
    <>
      <Box className="flex items-center gap-2.5 py-2 pr-2 pl-3">
        <FileSpreadsheet className="text-muted" />
        <span className="grow truncate font-medium">{file.name}</span>
        <Button onClick={onLeave} autoFocus>
          Choose another
        </Button>
      </Box>
      <ReadingFields kind={kind} found={preview.data?.columns ?? []} value={reading} onChange={setReading} />
      <Loaded query={preview}>
        {(data) => (
          <div aria-busy={!preview.isCurrent} className="flex flex-col gap-3 aria-busy:opacity-50">
            <Report
              preview={data}
              loadLosses={(page) => api.sheets.preview({ ...upload, ...page, maxRows: 0 })}
              onOutdated={preview.refetch}
            />
          </div>
        )}
      </Loaded>
      <Apply upload={upload} preview={preview} onApplied={onLeave} />
    </>
  );
}

interface ApplyProps {
  upload: Inputs["sheets"]["import"];
  preview: Previewed<SheetPreview>;
  onApplied: () => void;
}

function Apply({ upload, preview, onApplied }: ApplyProps): ReactNode {
  const form = useForm({ defaultValues: { reason: "" } });
  const [progress, setProgress] = useState<ImportProgress>();

  async function send(reason: string, fingerprint: string): Promise<Receipt> {
    for await (const event of await api.sheets.import({ ...upload, reason, fingerprint, maxRows: 0 })) {
      if (event.type === "progress") setProgress(event);
      else if (event.report.receipt) return event.report.receipt;
    }
    throw new Error("The connection was lost. Import the sheet again: nothing is imported twice.");
  }

  const { data, isCurrent, confirm } = preview;
  const changes = data?.errors.length === 0 ? data.counts.create + data.counts.change : 0;
  const refusal = form.formState.errors.root?.message;
  if (!data || !isCurrent) return null;
  if (changes === 0) return refusal && <Notice tone="danger">{refusal}</Notice>;
  const { total } = data.losses;
  return (
    <Form
      action={`Import ${count(changes, "row")}${total > 0 ? `, with ${count(total, "loss", "losses")} of access` : ""}`}
      form={form}
      onSubmit={({ reason }) =>
        confirm((fingerprint) => send(reason, fingerprint))
          .then(announce)
          .finally(() => setProgress(undefined))
      }
      onDone={onApplied}
      className="sticky bottom-0 z-20 bg-surface py-3 sm:flex-row sm:items-end [&>form]:grow"
    >
      <ReasonField />
      {progress && (
        <div className="flex flex-col gap-1.5">
          <Progress label="Import" value={shareDone(progress)} />
          <p className="text-xs text-muted tabular-nums">{describeProgress(progress)}</p>
        </div>
      )}
    </Form>
  );
}
