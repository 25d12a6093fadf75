import type { Command } from "commander";

export function addSimCommands(_program: Command): void {}
