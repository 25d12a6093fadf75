import "../bin/check-node.js";
import { build, install } from "./steps.js";

await install();
await build();
process.argv.splice(2, 0, "serve");
await import("../bin/motorpool.js");
