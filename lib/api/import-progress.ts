import type { ImportProgress } from "./contract/sheets";

/** How far an import is, in words. */
export function describeProgress({ stage, done, total }: ImportProgress): string {
  const rows = `${done.toLocaleString("en")} of ${total.toLocaleString("en")} rows`;
  return { reading: "Reading the sheet", checking: `Checked ${rows}`, writing: `Wrote ${rows}`, saving: "Saving" }[
    stage
  ];
}

/** From 0 to 1, roughly by what each stage takes of a large import. */
export function shareDone({ stage, done, total }: ImportProgress): number {
  const part = done / Math.max(1, total);
  return { reading: 0, checking: 0.1 + 0.3 * part, writing: 0.4 + 0.45 * part, saving: 0.9 }[stage];
}
