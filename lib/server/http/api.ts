import { randomUUID } from "node:crypto";
import { OpenAPIHandler } from "@orpc/openapi/fetch";
import { StandardOpenAPIMatcher } from "@orpc/openapi/standard";
import { ORPCError, type HTTPPath } from "@orpc/server";
import { experimental_ZodSmartCoercionPlugin as CoercionPlugin } from "@orpc/zod/zod4";
import { API_PREFIX } from "@/lib/api/connect";
import { DEFAULT_MAX_BODY_BYTES, type RouteMeta } from "@/lib/api/contract/base";
import type { Caller } from "@/lib/server/core/caller";
import { invalid, notFound, type ApiError } from "@/lib/server/core/errors";
import type { Context, Services } from "./context";
import { toApiError } from "./failures";
import { admit } from "./guard";
import { readHostBody } from "./host-body";
import { answerOnce } from "./idempotency";
import { router } from "./router";

type Handling = Context & { failure?: unknown; readBody?: () => Promise<unknown> };

/** The other refusals are part of play, such as a sale that came too late. */
const SENDERS_FAULTS = [400, 413, 429];

/** What was learnt of a request before it ended, well or badly. */
interface Known {
  route: string;
  caller?: Caller;
}

export type ApiHandler = (request: Request, address?: string) => Promise<Response>;

/** One request's way through the API: route, caller, size, handler, log. */
export function createApi(app: Services): ApiHandler {
  const matcher = new StandardOpenAPIMatcher();
  matcher.init(router);
  // Queries and paths hold only strings. What hosts post needs no coercing, which would double the cost of a report.
  const [coercing, exact] = [[new CoercionPlugin()], []].map(
    (plugins) =>
      new OpenAPIHandler<Handling>(router, {
        plugins,
        clientInterceptors: [answerOnce],
        rootInterceptors: [
          ({ next, ...call }) => {
            const { request, context } = call;
            return context.readBody ? next({ ...call, request: { ...request, body: context.readBody } }) : next();
          },
        ],
        interceptors: [
          ({ next, context }) =>
            next().catch((error: unknown) => {
              throw (context.failure = error);
            }),
        ],
      }),
  );

  async function respond(
    request: Request,
    pathname: string,
    { address, explain }: Pick<Context, "address" | "explain">,
    known: Known,
  ): Promise<Response> {
    const path =
      pathname.startsWith(`${API_PREFIX}/`) && (pathname.slice(API_PREFIX.length).replace(/\/$/, "") as HTTPPath);
    const match = path && (await matcher.match(request.method, path));
    if (!match)
      throw notFound(`There is no route ${request.method} ${pathname}. They are listed at ${API_PREFIX}/openapi.json.`);

    const { method, path: pattern } = match.procedure["~orpc"].route;
    known.route = `${method} ${pattern}`;
    const meta = match.procedure["~orpc"].meta as RouteMeta;
    const { audience, maxBodyBytes = DEFAULT_MAX_BODY_BYTES } = meta;
    const caller = await admit(app, request, meta);
    known.caller = caller;
    const context: Handling = {
      app,
      store: app.store,
      caller,
      address,
      explain,
      headers: request.headers,
      responseHeaders: new Headers(),
    };
    const limited = limitBody(request, maxBodyBytes);
    if (audience === "host" && request.method !== "GET") context.readBody = () => readHostBody(limited);
    const handler = context.readBody ? exact! : coercing!;
    const { response } = await handler.handle(limited, { prefix: API_PREFIX, context });
    if (context.failure instanceof SyntaxError && response!.status === 400)
      throw invalid({ "": `The body is not JSON: ${context.failure.message}.` });
    if (context.failure && (context.failure instanceof ORPCError || response!.status >= 500)) throw context.failure;
    for (const [name, value] of context.responseHeaders) response!.headers.append(name, value);
    return response!;
  }

  return async (request, address = "") => {
    const requestId = randomUUID();
    const started = performance.now();
    const { pathname } = new URL(request.url);
    const explain = (cause: unknown): ApiError => {
      const error = toApiError(cause, requestId);
      if (error.status === 500) app.log.error({ requestId, err: cause }, "A request failed");
      return error;
    };
    const known: Known = { route: "unknown" };
    const response = await respond(request, pathname, { address, explain }, known).catch((cause) => {
      const error = explain(cause);
      const { caller } = known;
      if (caller?.kind === "host" && SENDERS_FAULTS.includes(error.status))
        app.desk.troubles.refused(caller.id!, `${request.method} ${pathname}: ${error.message}`);
      return errorResponse(error);
    });

    response.headers.set("x-request-id", requestId);
    if (!response.headers.has("cache-control")) response.headers.set("cache-control", "no-store");
    // Hosts report several times a second, and pages read all the time.
    const routine = response.status < 400 && (request.method === "GET" || pathname.startsWith(`${API_PREFIX}/host/`));
    const ms = performance.now() - started;
    app.metrics?.countRequest(known.route, response.status, ms);
    app.log[routine ? "debug" : "info"](
      { requestId, method: request.method, path: pathname, status: response.status, ms: Math.round(ms) },
      "request",
    );
    return response;
  };
}

function errorResponse(error: ApiError): Response {
  const retryAfter = (error.data as { retryAfterSeconds?: number } | undefined)?.retryAfterSeconds;
  const headers: HeadersInit = retryAfter ? { "retry-after": String(Math.ceil(retryAfter)) } : {};
  return Response.json(error.toJSON(), { status: error.status, headers });
}

/** A body that declares its length is refused unread; one that does not, as soon as it passes the limit. */
function limitBody(request: Request, maxBytes: number): Request {
  const tooLarge = (): ApiError =>
    new ORPCError("PAYLOAD_TOO_LARGE", {
      message: `This is too large. The limit here is ${maxBytes < 2 ** 20 ? `${Math.round(maxBytes / 1024)} KB` : `${Math.round(maxBytes / 2 ** 20)} MB`}.`,
    });
  const declared = request.headers.get("content-length");
  if (Number(declared) > maxBytes) throw tooLarge();
  if (declared !== null || request.method === "GET" || !request.body) return request;

  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, out) => ((received += chunk.length) > maxBytes ? out.error(tooLarge()) : out.enqueue(chunk)),
  });
  const { url, method, headers, signal } = request;
  return new Request(url, {
    method,
    headers,
    signal,
    body: request.body.pipeThrough(counter),
    duplex: "half",
  } as RequestInit);
}
