import path from "node:path";
import { runBundled } from "./support/bundled";

// A process each, so that the town does not inherit the heap and the compiled code of the charts.
for (const part of ["coordinator.ts", "town.ts"]) runBundled(path.join(import.meta.dirname, "sim", part));
