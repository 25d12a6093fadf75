import type { Page } from "@playwright/test";

export function chooseSheet(page: Page, text: string | Buffer) {
  return page
    .getByLabel(/^Choose a sheet/)
    .setInputFiles({ name: "sheet.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
}
