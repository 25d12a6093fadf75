import { existsSync } from "node:fs";
import path from "node:path";
import sirv from "sirv";
import { OperatorError } from "@/lib/server/core/errors";
import { PACKAGE_ROOT } from "@/lib/server/core/package";
import type { PageHandler } from "./server";

const STATIC = "/_next/static";
const YEAR_SECONDS = 365 * 24 * 3600;

/** Starts Next. It holds no server code: pages reach the API through `globalThis.motorpoolApi`. */
export async function preparePages(): Promise<PageHandler> {
  const dev = process.env.NODE_ENV === "development";
  if (!dev && !existsSync(path.join(PACKAGE_ROOT, ".next/BUILD_ID")))
    throw new OperatorError("The pages are not built. Run `npm run build`.");
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });

  const { default: next } = await import("next");
  const pages = next({ dev, dir: PACKAGE_ROOT, quiet: !dev });
  await pages.prepare();
  const toNext = pages.getRequestHandler();
  if (dev) return toNext;

  // Next knows only gzip, and compresses a script anew for each request.
  const scripts = sirv(path.join(PACKAGE_ROOT, ".next/static"), {
    brotli: true,
    immutable: true,
    maxAge: YEAR_SECONDS,
  });
  return async (request, response) => {
    const { url = "", headers } = request;
    if (!url.startsWith(`${STATIC}/`) || !headers["accept-encoding"]?.includes("br")) return toNext(request, response);
    request.url = url.slice(STATIC.length);
    scripts(request, response);
  };
}
