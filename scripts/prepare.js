// npm runs this when it packs, and when it installs from git or in a checkout.
import { existsSync } from "node:fs";
import { build, inRoot, install, markInstalled } from "./steps.js";

const justInstalled = ["install", "ci"].includes(process.env.npm_command) && existsSync(inRoot("node_modules/esbuild"));
await (justInstalled ? markInstalled() : install());
await build();
