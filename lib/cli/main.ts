import { Command, CommanderError } from "commander";
import { VERSION } from "@/lib/server/core/package";
import { addBackupCommands } from "./backup";
import { addDoctorCommand } from "./doctor";
import { addHostCommand } from "./host";
import { addKeyCommands } from "./key";
import { addLayoutCommands } from "./layout";
import { addModelCommands } from "./model";
import { addPrefabCommands } from "./prefab";
import { addProjectCommands } from "./project";
import { addSboxCommands } from "./sbox";
import { addServeCommand } from "./serve";
import { addSheetCommands } from "./sheets";
import { addSimCommands } from "./sim";
import { addUserCommands } from "./user";

/** Status 1 is left for a check that fails. */
const UNUSABLE = 2;

const program = new Command("motorpool")
  .description("Access, seat layouts and live support for the vehicles of Applejack.")
  .version(VERSION)
  .exitOverride();

addServeCommand(program);
addDoctorCommand(program);
addUserCommands(program);
addKeyCommands(program);
addSheetCommands(program);
addBackupCommands(program);
addProjectCommands(program);
addPrefabCommands(program);
addModelCommands(program);
addLayoutCommands(program);
addSimCommands(program);
addHostCommand(program);
addSboxCommands(program);

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit();
  throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError)
    process.exit(error.code === "commander.error" || error.exitCode === 0 ? error.exitCode : UNUSABLE);
  const isBug = error instanceof TypeError || error instanceof ReferenceError || !(error instanceof Error);
  console.error(isBug ? error : error.message);
  process.exit(UNUSABLE);
}
