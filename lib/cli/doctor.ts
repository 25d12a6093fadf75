import type { Command } from "commander";
import { dataOption, type DataOptions } from "./options";
import { printColumns, printJson } from "./print";
import { verdictWord } from "./print-checks";

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("check the settings, database, disk, backups, address and game servers; changes nothing")
    .addOption(dataOption())
    .option("--json", "print the checks as JSON")
    .action(doctor);
}

async function doctor({ data, json }: DataOptions & { json?: boolean }): Promise<void> {
  const { examine } = await import("@/lib/server/doctor");
  const checks = await examine(process.env, data, console.error);
  const count = (wanted: string): number => checks.filter(({ verdict }) => verdict === wanted).length;
  if (count("fail") > 0) process.exitCode = 1;
  if (json) return printJson(checks);

  printColumns(
    checks.flatMap(({ verdict, subject, message, advice }) => [
      [verdictWord(verdict), subject, message],
      ...(advice ? [["", "", `→ ${advice}`]] : []),
    ]),
  );
  console.log(`\nFaults: ${count("fail")}. Warnings: ${count("warn")}.`);
}
