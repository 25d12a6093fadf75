import { createHash } from "node:crypto";
import { Readable } from "node:stream";
import { getEventIteratorSchemaDetails } from "@orpc/contract";
import { ORPCError, type AnyProcedure } from "@orpc/server";
import { IDEMPOTENCY_HEADER } from "@/lib/api/connect";
import { receiptSchema } from "@/lib/api/contract/base";
import { IdempotencyKey, type Answer } from "@/lib/server/core/changes/idempotency-key";
import { invalid } from "@/lib/server/core/errors";
import { bearerOf } from "@/lib/server/staff/identify";
import type { Context } from "./context";

export const KEY_PATTERN = /^[!-~]{1,255}$/;

const MAX_DEPTH = 100;

interface Call {
  context: Context;
  procedure: AnyProcedure;
  path: readonly string[];
  input: unknown;
  next: () => Promise<unknown>;
}

/** Gives a repeated request the first one's answer. `write()` stores the key, so a refused request leaves it unused. */
export async function answerOnce(call: Call): Promise<unknown> {
  const { context, procedure, next } = call;
  const header = context.headers.get(IDEMPOTENCY_HEADER);
  const { route, outputSchema } = procedure["~orpc"];
  if (header === null || route.method === "GET") return next();

  const key = (context.idempotencyKey = await keyOf(call, header));
  const isStream = getEventIteratorSchemaDetails(outputSchema) !== undefined;
  const first = await firstAnswer(call, key);
  if (!isStream) return first ? first.output : settle(call, key, next());
  if (first) return Readable.from([first.output])[Symbol.asyncIterator]();

  // A stream's answer is its last event. It is read to the end even if the caller has left, who may ask again.
  const events = (await next()) as AsyncIterable<unknown>;
  const relay = new Readable({ objectMode: true, read() {} });
  let last: unknown;
  async function read(): Promise<unknown> {
    for await (last of events) relay.push(last);
    return last;
  }
  const answer = settle(call, key, read());
  const end = (): boolean => relay.push(null);
  answer.then(end, end);
  return (async function* () {
    yield* relay;
    if ((await answer) !== last) yield await answer;
  })();
}

async function settle(call: Call, key: IdempotencyKey, outcome: Promise<unknown>): Promise<unknown> {
  const { app, responseHeaders } = call.context;
  try {
    const output = await outcome;
    // The change is made, so its caller must hear of it whatever happens here.
    await key
      .keepAnswer(app.db, { output, cookies: responseHeaders.getSetCookie() })
      .catch((err: unknown) => app.log.warn({ err }, "An answer could not be kept for a repeat of its request"));
    return output;
  } catch (error) {
    // Of two at once, the second fails on the key, or on what the first has changed.
    const first = await firstAnswer(call, key);
    if (!first) throw error;
    return first.output;
  }
}

async function firstAnswer({ context, procedure }: Call, key: IdempotencyKey): Promise<Answer | null> {
  const earlier = await key.earlier(context.app.db);
  if (!earlier) return null;
  const { receipt, answer = { output: receipt, cookies: [] } } = earlier;
  if (!earlier.answer && procedure["~orpc"].outputSchema !== receiptSchema) {
    const message = `This has been done already, and was not done again. ${receipt.summary}`;
    throw new ORPCError("ALREADY_DONE", { status: 409, message, data: { receipt } });
  }
  context.responseHeaders.set("idempotent-replayed", "true");
  for (const cookie of answer.cookies) context.responseHeaders.append("set-cookie", cookie);
  return answer;
}

async function keyOf(call: Call, header: string): Promise<IdempotencyKey> {
  const { caller, headers } = call.context;
  if (!KEY_PATTERN.test(header))
    throw invalid({ "": `An ${IDEMPOTENCY_HEADER} is 1 to 255 ASCII characters without spaces, such as a UUID.` });
  const request = await hashOfRequest(call);
  // Each token is a caller of its own. Those who are not signed in are told apart by the link that they send.
  const proof = caller.kind === "token" ? bearerOf(headers) : caller.kind === "nobody" ? request : null;
  return new IdempotencyKey(JSON.stringify([caller.kind, caller.id, proof, header]), request);
}

/** The same for the same request, whatever the order of its fields. A file counts by its bytes. */
async function hashOfRequest({ path, input }: Call): Promise<string> {
  const files: Blob[] = [];
  function normalize(value: unknown, depth: number): unknown {
    if (depth > MAX_DEPTH) throw invalid({ "": "The body is nested too deeply." });
    if (value instanceof Blob) return { file: files.push(value) };
    if (Array.isArray(value)) return value.map((item) => normalize(item, depth + 1));
    if (typeof value !== "object" || value === null) return value;
    const fields = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
    return Object.fromEntries(fields.map(([name, field]) => [name, normalize(field, depth + 1)]));
  }

  const hash = createHash("sha256").update(JSON.stringify([path, normalize(input, 0)]));
  for (const file of files)
    for await (const bytes of file.stream() as unknown as AsyncIterable<Uint8Array>) hash.update(bytes);
  return hash.digest("hex");
}
