import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { ApiHandler } from "./api";
import type { Services } from "./context";
import { OperatorError } from "@/lib/server/core/errors";
import { clientAddress } from "./client-address";

export type PageHandler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

export interface Listening {
  url: string;
  /** Lets requests under way finish, for this long. */
  stop(graceMs: number): Promise<void>;
}

/** Pages set a content security policy of their own, with a nonce. */
const SECURITY_HEADERS = {
  "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "permissions-policy": "camera=(), microphone=(), geolocation=()",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
};

async function answerMetrics({ metrics }: Pick<Services, "metrics">, { headers }: Request): Promise<Response> {
  const response =
    (await metrics?.answer(headers)) ?? new Response("Set MOTORPOOL_METRICS_TOKEN to turn this on.\n", { status: 404 });
  response.headers.set("cache-control", "no-store");
  return response;
}

export async function listen(
  app: Pick<Services, "settings" | "log" | "events" | "metrics"> & { fetch: ApiHandler },
  pages: PageHandler,
  host: string,
  port: number,
): Promise<Listening> {
  const { publicUrl } = app.settings;
  const api = getRequestListener(
    (request, { incoming }) => app.fetch(request, clientAddress(incoming as IncomingMessage, Boolean(publicUrl))),
    {
      overrideGlobalObjects: false,
    },
  );

  const metrics = getRequestListener((request) => answerMetrics(app, request), { overrideGlobalObjects: false });
  const countedPages: PageHandler = (request, response) => {
    const started = performance.now();
    response.once("finish", () => app.metrics?.countRequest("page", response.statusCode, performance.now() - started));
    return pages(request, response);
  };

  const server = createServer({ keepAliveTimeout: 75_000 }, (request, response) => {
    const { url = "" } = request;
    const handle = url.startsWith("/api/") ? api : /^\/metrics(\?|$)/.test(url) ? metrics : countedPages;
    for (const [name, value] of Object.entries(SECURITY_HEADERS)) {
      if (handle !== countedPages || name !== "content-security-policy") response.setHeader(name, value);
    }
    if (publicUrl?.startsWith("https:")) response.setHeader("strict-transport-security", "max-age=31536000");
    handle(request, response).catch((error: unknown) => {
      app.log.error({ err: error }, "A response failed");
      response.destroy();
    });
  });

  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    throw new OperatorError(
      error.code === "EADDRINUSE"
        ? `Port ${port} on ${host} is in use. Stop what is using it, or choose another with --port.`
        : `Motorpool cannot listen on ${host}, port ${port} (${error.code}). Choose another --host or --port.`,
    );
  });

  const shownHost = ["0.0.0.0", "::"].includes(host) ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;
  return {
    url: `http://${shownHost}:${(server.address() as AddressInfo).port}`,
    async stop(graceMs) {
      const closed = once(server.close(), "close");
      app.events.close();
      const idle = setInterval(() => server.closeIdleConnections(), 50);
      const deadline = setTimeout(() => server.closeAllConnections(), graceMs);
      await closed;
      clearInterval(idle);
      clearTimeout(deadline);
    },
  };
}
