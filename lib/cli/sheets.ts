import { pipeline } from "node:stream/promises";
import { ORPCError } from "@orpc/client";
import { Argument, InvalidArgumentError, Option, type Command } from "commander";
import type { Api, Inputs } from "@/lib/api/contract";
import type { SheetPreview, SheetReport } from "@/lib/api/contract/sheets";
import { describeProgress } from "@/lib/api/import-progress";
import type { ColumnChoice } from "@/lib/formats/csv/header";
import { SHEET_KINDS, type SheetKind } from "@/lib/formats/csv/limits";
import { openFile } from "./open-file";
import { dataOption, type DataOptions } from "./options";
import { describeOutcome, describePreview } from "./sheet-report";

type Upload = Inputs["sheets"]["import"];

interface ImportOptions
  extends DataOptions, Pick<Upload, "zone" | "dateOrder" | "encoding" | "reason" | "fingerprint"> {
  column?: ColumnChoice[];
  dryRun?: boolean;
  json?: boolean;
}

const LOSSES_AT_A_TIME = 10_000;
const TELL_PROGRESS_FROM_ROWS = 5000;

export function addSheetCommands(program: Command): void {
  const kind = (): Argument => new Argument("<kind>").choices(SHEET_KINDS);
  program
    .command("import")
    .description("import a CSV sheet, all or nothing; exits 1 if it has errors")
    .addArgument(kind())
    .argument("<file>")
    .option("--dry-run", "show what would happen, and change nothing")
    .option("--fingerprint <text>", "from a dry run: import exactly what it showed, or nothing")
    .option("--json", "print the report as JSON")
    .option("--zone <zone>", "for dates that name none", Intl.DateTimeFormat().resolvedOptions().timeZone)
    .addOption(
      new Option("--date-order <order>", "how to read dates such as 03/04/2031").choices(["day-first", "month-first"]),
    )
    .option("--encoding <name>", "such as windows-1252, for a file that is not UTF-8")
    .option("--column <title=column>", "what a column holds, or nothing after = to leave it out; repeatable", addColumn)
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

function addColumn(text: string, earlier: ColumnChoice[] = []): ColumnChoice[] {
  const [, title, readAs] = /^(.+)=(.*)$/.exec(text) ?? [];
  if (!title) throw new InvalidArgumentError('Write "Good through=Expires", or "Colour=" to leave a column out.');
  return [...earlier, { title, readAs: readAs! }];
}

async function importSheet(kind: SheetKind, path: string, options: ImportOptions): Promise<void> {
  const { dryRun, json, zone, dateOrder, encoding, column: columns, reason, fingerprint } = options;
  const upload = { kind, file: await openFile(path, "text/csv"), zone, dateOrder, encoding, columns };
  function print<Report extends SheetReport>(report: Report, describe: (report: Report) => string): void {
    console.log(json ? JSON.stringify(report, null, 2) : describe(report));
    if (report.errors.length > 0) process.exitCode = 1;
  }

  const { withApi } = await import("./with-api");
  await withApi(options, async ({ api }) => {
    if (dryRun) return print(await preview(api, upload), describePreview);
    try {
      print(await apply(api, { ...upload, reason, fingerprint, maxRows: json ? undefined : 0 }), describeOutcome);
    } catch (error) {
      if (error instanceof ORPCError && error.data?.preview) print(await preview(api, upload), describePreview);
      throw error;
    }
  });
}

/** With every loss. */
async function preview(api: Api, upload: Upload): Promise<SheetPreview> {
  const whole = await api.sheets.preview({ ...upload, limit: LOSSES_AT_A_TIME });
  const { items, total } = whole.losses;
  while (items.length < total) {
    const page = await api.sheets.preview({ ...upload, maxRows: 0, limit: LOSSES_AT_A_TIME, offset: items.length });
    if (page.fingerprint !== whole.fingerprint) throw new Error("The fleet changed during the preview. Run it again.");
    items.push(...page.losses.items);
  }
  return whole;
}

async function apply(api: Api, upload: Upload): Promise<SheetReport> {
  let said = "";
  for await (const event of await api.sheets.import(upload)) {
    if (event.type === "finished") return event.report;
    const text = describeProgress(event);
    if (text !== said && event.total >= TELL_PROGRESS_FROM_ROWS) console.error(`${text}…`);
    said = text;
  }
  throw new Error("The server stopped during the import. Run it again: what was imported is not imported twice.");
}

async function exportSheet(kind: SheetKind, options: DataOptions): Promise<void> {
  const { withApi } = await import("./with-api");
  await withApi({ ...options, mustExist: true }, async ({ download }) =>
    pipeline((await download(`/sheets/${kind}`)) as unknown as AsyncIterable<Uint8Array>, process.stdout, {
      end: false,
    }),
  );
}
