import { execFile } from "node:child_process";
import { mkdtemp, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { describe, expect, inject, test } from "vitest";
import { SHEET_KINDS } from "@/lib/formats/csv/limits";
import { testApp } from "@/lib/server/testing/app";
import { sheetsOf } from "@/lib/server/testing/sheets";
import { findProgram } from "@/lib/testing/machine";

const SOFFICE = findProgram(["soffice"]);
const isMissing = !SOFFICE && !process.env.CI;
if (isMissing) console.log("LibreOffice is not installed, so the round trip through a spreadsheet is skipped.");

const ALTERED = [
  ...[
    "76561198000000009",
    "76561198000000100",
    "007",
    "12E3",
    "1.5E+10",
    "1.50",
    ".5",
    "1,000",
    "5%",
    "$5",
    "(5)",
    "5-",
  ],
  ...["MAR-12", "Jan 5", "3-4", "1/2", "3.5.2031", "2031-05-23 18:00", "12:30", "5 PM", "true", "WAHR", "1. Mai"],
  ...["=1+1", "+1", "-1", "@a", "'007", "42", "P-12", "Zoë \uFFFD 😀", 'a "b"; c'],
];

describe.skipIf(isMissing)("opened and saved in LibreOffice", async () => {
  const app = await testApp();
  const { api } = app;
  const { preview, exported } = sheetsOf(app);
  const folder = await mkdtemp(path.join(inject("scratch"), "spreadsheet-"));

  /** With its detection of dates and special numbers on, which is how Excel opens a file. */
  async function openAndSave(text, language) {
    const filter = `Text - txt - csv (StarCalc):44,34,76,1,,${language},false,true`;
    await writeFile(path.join(folder, "sheet.csv"), text);
    await promisify(execFile)(
      SOFFICE,
      [
        `-env:UserInstallation=${pathToFileURL(path.join(folder, "profile"))}`,
        ...["--headless", `--infilter=${filter}`, "--convert-to", `csv:${filter}`, "--outdir", "saved", "sheet.csv"],
      ],
      { cwd: folder },
    );
    return readFile(path.join(folder, "saved", "sheet.csv"));
  }
  const [ENGLISH, GERMAN] = [1033, 1031];

  for (const [index, text] of ALTERED.entries()) {
    await api.characters.create({ id: text, name: text, steamId: `765611980123456${String(index).padStart(2, "0")}` });
    const { id: modelId } = await api.models.create({ name: text });
    await api.vehicles.create({ id: text, plate: text, modelId, ownerId: text });
    const { id: groupId } = await api.groups.create({ name: text });
    const grant = { vehicleId: text, level: "Use", reason: text, expiresAt: "2099-01-02T03:04:05.678Z" };
    await api.grants.create({ ...grant, characterId: text });
    await api.grants.create({ ...grant, groupId });
  }

  test.each(SHEET_KINDS)("an export of %s has nothing to import", async (kind) => {
    const saved = await openAndSave(await openAndSave(await exported(kind), ENGLISH), GERMAN);
    const skip = ALTERED.length * (kind === "grants" ? 2 : 1);
    expect(await preview(kind, saved)).toMatchObject({ errors: [], counts: { create: 0, change: 0, skip } });
  });

  test("bare Steam IDs are rounded, and then refused", async () => {
    const saved = await openAndSave("Id,Name,Steam ID\n42,Ada,76561198087654321\n76561198087654321,Bo,", ENGLISH);
    const { counts, errors } = await preview("characters", saved);
    expect(counts).toEqual({ create: 0, change: 0, skip: 0 });
    expect(errors.map(({ column, message }) => [column, /rounded/.test(message)])).toEqual([
      ["Steam ID", true],
      ["Id", true],
    ]);
  });
});
