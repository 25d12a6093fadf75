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

export async function listen(
  app: Pick<Services, "settings" | "log" | "events"> & { fetch: ApiHandler },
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

  const server = createServer({ keepAliveTimeout: 75_000 }, (request, response) => {
    const isApi = request.url?.startsWith("/api/");
    for (const [name, value] of Object.entries(SECURITY_HEADERS)) {
      if (isApi || name !== "content-security-policy") response.setHeader(name, value);
    }
    if (publicUrl?.startsWith("https:")) response.setHeader("strict-transport-security", "max-age=31536000");
    (isApi ? api : pages)(request, response).catch((error: unknown) => {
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
