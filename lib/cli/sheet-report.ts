import type { Loss } from "@/lib/api/contract/previews";
import type { SheetPreview, SheetReport } from "@/lib/api/contract/sheets";
import { counted, vehicleName } from "@/lib/server/fleet/wording";

const lines = (...all: (string | false)[][]): string => all.flat().filter(Boolean).join("\n");

/** Losses first, then every row that would change. */
export function describePreview(preview: SheetPreview): string {
  const { losses, counts, rows, plan, fingerprint } = preview;
  if (preview.errors.length > 0) return describeErrors(preview);
  const loss =
    losses.total === 0
      ? "Nobody loses access."
      : `${counted(losses.characters, "character")} ${losses.characters === 1 ? "loses" : "lose"} access`;
  const rowsThat = (wanted: string): string[] =>
    plan.flatMap(({ row, action, note }, index) =>
      action === wanted
        ? `Row ${row}: ${action} ${Object.values(rows[index]!).filter(Boolean).join(", ")}. ${note}`.trim()
        : [],
    );
  return lines(
    [losses.total > 0 ? `${loss}:` : loss],
    losses.items.map(describeLoss),
    howItWasRead(preview),
    rowsThat("change"),
    rowsThat("create"),
    [
      `This would create ${counts.create}, change ${counts.change} and skip ${counts.skip}. Nothing was changed.`,
      // The end of a long list is what stays on the screen.
      losses.total > 0 && `${loss}, as listed at the top.`,
      counts.create + counts.change > 0 &&
        `To import exactly this, run it with --fingerprint=${fingerprint} and no --dry-run.`,
    ],
  );
}

export function describeOutcome(report: SheetReport): string {
  const { receipt } = report;
  if (!receipt) return describeErrors(report);
  return lines(howItWasRead(report), [
    receipt.summary,
    receipt.undoable && `It is change ${receipt.change} in the audit log, where it can be undone.`,
  ]);
}

function describeLoss({ character, vehicle, level, wasOwner, group, keeps }: Loss): string {
  const lost = wasOwner ? `ownership of ${vehicleName(vehicle)}` : `${level} on ${vehicleName(vehicle)}`;
  const kept = keeps ? `, and keeps ${keeps.level}${keeps.expiresAt ? ` until ${keeps.expiresAt}` : ""}` : "";
  return `  ${character.name} (${character.id}) loses ${lost}${group ? `, held through ${group.name}` : ""}${kept}.`;
}

function howItWasRead({ kind, zone, columns, notes }: SheetReport): (string | false)[] {
  const renamed = columns.filter(({ title, readAs }) => readAs && title.toLowerCase() !== readAs.toLowerCase());
  return [
    ...renamed.map(({ title, readAs }) => `The column “${title}” is read as ${readAs}.`),
    ...notes,
    kind === "grants" && `A date with no time ends with that day in ${zone}.`,
  ];
}

function describeErrors({ errors, notes, columns }: SheetReport): string {
  const unused = columns.find(({ title, readAs }) => !readAs && errors.some(({ column }) => column === title));
  return lines(
    notes,
    errors.map(({ row, column, message }) => `${row ? `Row ${row}${column ? `, ${column}` : ""}: ` : ""}${message}`),
    [
      unused !== undefined && `Add --column "${unused.title}=COLUMN", or --column "${unused.title}=" to leave it out.`,
      errors.some(({ message }) => message.includes("Name its encoding")) && "Add --encoding NAME.",
      "Nothing was changed.",
    ],
  );
}
