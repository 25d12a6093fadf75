import { pipeline } from "node:stream/promises";
import { Argument, Option, type Command } from "commander";
import type { Api, Inputs } from "@/lib/api/contract";
import type { SheetReport } from "@/lib/api/contract/sheets";
import { SHEET_KINDS, type SheetKind } from "@/lib/formats/csv/limits";
import { openFile } from "./open-file";
import { dataOption, type DataOptions } from "./options";

type Upload = Inputs["sheets"]["import"];

interface ImportOptions extends DataOptions, Pick<Upload, "zone" | "dateOrder" | "reason"> {
  dryRun?: boolean;
  json?: boolean;
}

const ROWS_SHOWN = 50;

export function addSheetCommands(program: Command): void {
  const kind = (): Argument => new Argument("<kind>").choices(SHEET_KINDS);
  program
    .command("import")
    .description("import a CSV sheet, all or nothing; exits 1 if it has errors")
    .addArgument(kind())
    .argument("<file>")
    .option("--dry-run", "show what would happen, and change nothing")
    .option("--json", "print the report as JSON")
    .option("--zone <zone>", "for dates that name none", Intl.DateTimeFormat().resolvedOptions().timeZone)
    .addOption(
      new Option("--date-order <order>", "how to read dates such as 03/04/2031").choices(["day-first", "month-first"]),
    )
    .option("--reason <text>", "for the audit log")
    .addOption(dataOption())
    .action(importSheet);
  program
    .command("export")
    .description("print a CSV sheet")
    .addArgument(kind())
    .addOption(dataOption())
    .action(exportSheet);
}

async function importSheet(kind: SheetKind, path: string, options: ImportOptions): Promise<void> {
  const { dryRun, json, zone, dateOrder, reason } = options;
  const upload = {
    kind,
    file: await openFile(path, "text/csv"),
    zone,
    dateOrder,
    maxRows: json ? undefined : ROWS_SHOWN,
  };
  const { withApi } = await import("./with-api");
  const report = await withApi(options, ({ api }) =>
    dryRun ? api.sheets.preview(upload) : apply(api, { ...upload, reason }),
  );
  console.log(json ? JSON.stringify(report, null, 2) : describe(report));
  if (report.errors.length > 0) process.exitCode = 1;
}

async function apply(api: Api, upload: Upload): Promise<SheetReport> {
  for await (const event of await api.sheets.import(upload)) {
    if (event.type === "finished") return event.report;
    if (event.done > 0)
      console.error(`${event.stage === "checking" ? "Checked" : "Wrote"} ${event.done} of ${event.total} rows…`);
  }
  throw new Error("The server stopped during the import. Run it again: what was imported is not imported twice.");
}

function describe({ kind, zone, counts, rows, plan, errors, notes, receipt }: SheetReport): string {
  if (errors.length > 0) {
    const lines = errors.map(
      ({ row, column, message }) => `${row ? `Row ${row}${column ? `, ${column}` : ""}: ` : ""}${message}`,
    );
    return [...notes, ...lines, "Nothing was changed."].join("\n");
  }
  const unshown = counts.create + counts.change + counts.skip - plan.length;
  return [
    ...notes,
    ...plan.map(({ row, action, note }, index) =>
      `Row ${row}: ${action} ${Object.values(rows[index]!).filter(Boolean).join(", ")}. ${note}`.trim(),
    ),
    unshown > 0 && `… and ${unshown} more.`,
    kind === "grants" && `A date with no time ends with that day in ${zone}.`,
    receipt?.summary ??
      `This would create ${counts.create}, change ${counts.change} and skip ${counts.skip}. Nothing was changed.`,
  ]
    .filter(Boolean)
    .join("\n");
}

async function exportSheet(kind: SheetKind, options: DataOptions): Promise<void> {
  const { withApi } = await import("./with-api");
  await withApi({ ...options, mustExist: true }, async ({ download }) =>
    pipeline((await download(`/sheets/${kind}`)) as unknown as AsyncIterable<Uint8Array>, process.stdout, {
      end: false,
    }),
  );
}
