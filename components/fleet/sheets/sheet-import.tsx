"use client";

import { useQuery } from "@tanstack/react-query";
import { FileSpreadsheet } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import { useForm } from "react-hook-form";
import { announce } from "@/components/changes/announce";
import { ReasonField } from "@/components/changes/reason-dialog";
import { Button } from "@/components/ui/button";
import { count } from "@/components/ui/count";
import { Field } from "@/components/ui/field";
import { FileDrop } from "@/components/ui/file-drop";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Box } from "@/components/ui/page";
import { Progress } from "@/components/ui/progress";
import { Select } from "@/components/ui/select";
import { Loaded } from "@/components/ui/states";
import { useZone } from "@/components/ui/zone";
import { api } from "@/lib/api/client";
import type { Inputs } from "@/lib/api/contract";
import type { ImportEvent } from "@/lib/api/contract/sheets";
import { MAX_SHEET_BYTES, MAX_SHEET_ROWS, type SheetKind } from "@/lib/formats/csv/limits";
import { Report } from "./report";

const MAX_MEGABYTES = MAX_SHEET_BYTES / 1024 ** 2;
const PREVIEW_ROWS = 200;

const DATE_ORDERS = [
  { value: "", label: "Flag it as ambiguous" },
  { value: "day-first", label: "3 April" },
  { value: "month-first", label: "March 4" },
] as const;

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
  const ownZone = useZone();
  const [zone, setZone] = useState(ownZone);
  const [dateOrder, setDateOrder] = useState<(typeof DATE_ORDERS)[number]["value"]>("");
  const upload = { kind, file, zone, dateOrder: dateOrder || undefined };
  const preview = useQuery({
    queryKey: ["sheet preview", kind, file.name, file.lastModified, zone, dateOrder],
    queryFn: ({ signal }) => api.sheets.preview({ ...upload, maxRows: PREVIEW_ROWS }, { signal }),
    // Sent once, not after every change in the fleet. The import checks the sheet again for itself.
    staleTime: "static",
    gcTime: 0,
    retry: false,
  });
  const zones = [...new Set([ownZone, "UTC", ...Intl.supportedValuesOf("timeZone")])].map((value) => ({
    value,
    label: value,
  }));
  const report = preview.data;
  const changes = report?.errors.length === 0 ? report.counts.create + report.counts.change : 0;

  return (
    <>
      <Box className="flex items-center gap-2.5 py-2 pr-2 pl-3">
        <FileSpreadsheet className="text-muted" />
        <span className="grow truncate font-medium">{file.name}</span>
        <Button onClick={onLeave} autoFocus>
          Choose another
        </Button>
      </Box>
      {kind === "grants" && (
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label="Time zone" hint="A date with no time ends with that day, in this zone.">
            <Select options={zones} value={zone} onChange={setZone} />
          </Field>
          <Field label="03/04 means">
            <Select options={DATE_ORDERS} value={dateOrder} onChange={setDateOrder} />
          </Field>
        </div>
      )}
      <Loaded query={preview}>{(data) => <Report report={data} />}</Loaded>
      {changes > 0 && <Apply upload={upload} changes={changes} onApplied={onLeave} onRefused={preview.refetch} />}
    </>
  );
}

interface ApplyProps {
  upload: Inputs["sheets"]["import"];
  changes: number;
  onApplied: () => void;
  onRefused: () => void;
}

function Apply({ upload, changes, onApplied, onRefused }: ApplyProps): ReactElement {
  const form = useForm({ defaultValues: { reason: "" } });
  const [progress, setProgress] = useState<Extract<ImportEvent, { type: "progress" }>>();

  async function apply(reason: string): Promise<void> {
    for await (const event of await api.sheets.import({ ...upload, reason, maxRows: PREVIEW_ROWS })) {
      if (event.type === "progress") setProgress(event);
      else if (event.report.receipt) return announce(event.report.receipt);
      else {
        onRefused();
        throw new Error("The fleet has changed since the preview, so nothing was imported.");
      }
    }
    throw new Error("The connection was lost. Import the sheet again: whatever is already there will be skipped.");
  }

  return (
    <Form
      action={`Import ${count(changes, "row")}`}
      form={form}
      onSubmit={({ reason }) => apply(reason).finally(() => setProgress(undefined))}
      onDone={onApplied}
      className="sticky bottom-0 z-20 bg-surface py-3 sm:flex-row sm:items-end [&>form]:grow"
    >
      <ReasonField />
      {progress && (
        <div className="flex flex-col gap-1.5">
          <Progress label="Import" value={progress.done / Math.max(1, progress.total)} />
          <p className="text-xs text-muted tabular-nums">
            {progress.stage === "checking" ? "Checked" : "Written"} {progress.done.toLocaleString("en-GB")} of{" "}
            {count(progress.total, "row")}
          </p>
        </div>
      )}
    </Form>
  );
}
