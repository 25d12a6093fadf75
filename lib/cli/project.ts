import { Option, type Command } from "commander";
import { dataOption, originArgument, secretArgument } from "./options";

export function addProjectCommands(program: Command): void {
  const project = program.command("project").description("work with the vehicles of an s&box project");
  const withServer = (name: string): Command =>
    project
      .command(name)
      .argument("<dir>")
      .option("--dry-run", "say what would happen, and change nothing")
      .addOption(
        new Option("--url <url>", "a running Motorpool's address (default: this machine's database)")
          .argParser(originArgument)
          .conflicts("data"),
      )
      .addOption(
        new Option("--token <token>", "a designer's API token, for --url")
          .env("MOTORPOOL_TOKEN")
          .argParser(secretArgument("Give the token as your account page showed it.")),
      )
      .addOption(dataOption());

  project
    .command("check")
    .description("check every vehicle prefab, and exit 1 if a check fails")
    .argument("<dir>")
    .option("--json", "print JSON")
    .action(async (dir, options) => (await import("./project/check")).checkProject(dir, options));
  withServer("push")
    .description("make or update a model for each vehicle prefab")
    .option("--force", "also replace published offsets and shapes that did not come from the project")
    .option("--acknowledge-failures", "also publish layouts that fail a check")
    .action(async (dir, options) => (await import("./project/push")).pushProject(dir, options));
  withServer("pull")
    .description("write the published offsets into the prefabs")
    .action(async (dir, options) => (await import("./project/pull")).pullProject(dir, options));
}
