import { createRequire } from "node:module";
import path from "node:path";

const require = createRequire(import.meta.url);

/** Asked by name, because this file runs both from its source and from the bundle. */
export const PACKAGE_ROOT = path.dirname(require.resolve("motorpool/package.json"));
export const VERSION = (require("motorpool/package.json") as { version: string }).version;
