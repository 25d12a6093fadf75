import type { Command } from "commander";

export function addHostCommand(_program: Command): void {}
