import type { Command } from "commander";
import { openFile } from "./open-file";
import { dataOption, type DataOptions } from "./options";

export function addBackupCommands(program: Command): void {
  program
    .command("backup")
    .description("write everything to one file")
    .argument("<file>")
    .addOption(dataOption())
    .action(backUp);
  program
    .command("restore")
    .description("replace everything with a backup's data")
    .argument("<file>")
    .addOption(dataOption())
    .action(restore);
}

async function backUp(file: string, options: DataOptions): Promise<void> {
  const [{ withApi }, { writeAtomically }] = await Promise.all([
    import("./with-api"),
    import("@/lib/server/backup/atomic-write"),
  ]);
  await withApi({ ...options, mustExist: true }, async ({ download }) =>
    writeAtomically(file, await download("/backup")),
  );
  console.log(`Backed up to ${file}.`);
}

async function restore(file: string, options: DataOptions): Promise<void> {
  const backup = await openFile(file, "application/gzip");
  const { withApi } = await import("./with-api");
  console.log((await withApi({ ...options, restores: true }, ({ api }) => api.backups.restore(backup))).summary);
}
