import type { Command } from "commander";
import { dataOption, wholeNumber } from "./options";

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("serve the dashboard and its API")
    .option("--port <n>", "port; on loopback, s&box may call only 80, 443, 8080 and 8443", wholeNumber(0, 65535), 8080)
    .option("--host <host>", "address to listen on", "127.0.0.1")
    .addOption(dataOption())
    .option("--demo", "add the demo fleet, unless it has been added before")
    .action(async (options) => (await import("@/lib/server/serve")).serve(options));
}
