import type { Command } from "commander";

export function addSboxCommands(program: Command): void {
  program
    .command("sbox")
    .description("put Motorpool in an s&box game")
    .command("install")
    .description("write the library into a game's Libraries folder, or upgrade it")
    .argument("<dir>", "the game's folder, which holds its .sbproj")
    .action(async (dir: string) => {
      const { installLibrary } = await import("./sbox/install");
      const { folder, changed } = await installLibrary(dir);
      console.log(
        changed ? `Wrote the library to ${folder}. Its README.md says what to do next.` : `${folder} is up to date.`,
      );
    });
}
