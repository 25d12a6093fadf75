import type { Command } from "commander";

export function addModelCommands(_program: Command): void {}
