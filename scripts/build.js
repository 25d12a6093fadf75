import { build, buildServer } from "./steps.js";

await (process.argv[2] === "server" ? buildServer() : build());
