import type { Command } from "commander";
import { dataOption, type DataOptions } from "./options";

export function addKeyCommands(program: Command): void {
  program
    .command("key")
    .description("manage the keys of game servers")
    .command("add")
    .description("register a game server, and print its key")
    .argument("<name>", "what staff call the server")
    .option("--read-only", "limit it to reading the fleet and reporting")
    .addOption(dataOption())
    .action(async (name: string, options: DataOptions & { readOnly?: boolean }) => {
      const { withApi } = await import("./with-api");
      const { key } = await withApi(options, ({ api }) => api.hosts.create({ name, readOnly: options.readOnly }));
      console.log(key);
    });
}
