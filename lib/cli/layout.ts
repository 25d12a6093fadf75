import type { Command } from "commander";

export function addLayoutCommands(_program: Command): void {}
