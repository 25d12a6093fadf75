import type { Command } from "commander";

export function addPrefabCommands(_program: Command): void {}
