import { buildServer, install } from "./steps.js";

await install();
await buildServer();
process.env.NODE_ENV = "development";
process.argv.splice(2, 0, "serve");
await import("../bin/motorpool.js");
