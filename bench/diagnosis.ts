// How many stuck players reach the queue, and how many who are not stuck. `--seed N --hours N` runs other seeds.
import path from "node:path";
import { runBundled } from "./support/bundled";

runBundled(path.join(import.meta.dirname, "diagnosis", "main.ts"), process.argv.slice(2));
