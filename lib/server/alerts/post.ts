import { lookup } from "node:dns";
import http, { type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import https from "node:https";
import type { LookupFunction } from "node:net";
import type { WebhookKind } from "@/lib/api/alert-events";
import { VERSION } from "@/lib/server/core/package";
import { refusalOfIp, refusalOfUrl } from "./address-rule";

export const POST_TIMEOUT_MS = 10_000;
const MAX_ANSWER_LENGTH = 16_384;

export interface Message {
  url: string;
  headers: Record<string, string>;
  body: string;
}

/** A failure is put in our own words, since Node's and the receiver's may repeat the address. */
export type Answer =
  { status: number; headers: IncomingHttpHeaders; body: string } | { failure: string; isFinal: boolean };

class Refused extends Error {}

const FAILURES: [code: RegExp, words: string][] = [
  [/^(ENOTFOUND|EAI_)/, "The address’s name could not be looked up."],
  [/^ECONNREFUSED/, "The receiver refused the connection."],
  [/^(ECONNRESET|EPIPE)/, "The receiver closed the connection without an answer."],
  [/^(ABORT_ERR|ETIMEDOUT)/, "The receiver did not answer in time."],
  [/CERT|SIGNATURE/, "The receiver’s certificate is not valid."],
];

/** The socket gets only the addresses that were checked, so a name cannot change its answer in between. */
function checkedLookup(protocol: string, allowed: string[]): LookupFunction {
  return (name, options, done) =>
    lookup(name, { ...options, all: true }, (error, found) => {
      if (error) return done(error, []);
      const usable = found.filter(({ address }) => !refusalOfIp(address, protocol, allowed));
      if (!usable[0]) done(new Refused(refusalOfIp(found[0]!.address, protocol, allowed)!), []);
      else if (options.all) done(null, usable);
      else done(null, usable[0].address, usable[0].family);
    });
}

/** Not `fetch`, which cannot be told where it may connect. Node's client follows no redirect. */
export async function post({ url, headers, body }: Message, kind: WebhookKind, allowed: string[]): Promise<Answer> {
  // The setting may have changed since the address was saved.
  const refusal = refusalOfUrl(url, kind, allowed);
  if (refusal) return { failure: refusal, isFinal: true };
  const { protocol } = new URL(url);
  const options = {
    method: "POST",
    headers: { "content-type": "application/json", "user-agent": `Motorpool/${VERSION}`, ...headers },
    lookup: checkedLookup(protocol, allowed),
    agent: false,
    signal: AbortSignal.timeout(POST_TIMEOUT_MS),
  };
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      (protocol === "https:" ? https : http).request(url, options, resolve).on("error", reject).end(body);
    });
    return { status: response.statusCode!, headers: response.headers, body: await startOf(response) };
  } catch (error) {
    if (error instanceof Refused) return { failure: error.message, isFinal: true };
    const { code = "" } = error as NodeJS.ErrnoException;
    const words = FAILURES.find(([pattern]) => pattern.test(code))?.[1];
    return { failure: words ?? `The receiver could not be reached${code && ` (${code})`}.`, isFinal: false };
  }
}

async function startOf(response: IncomingMessage): Promise<string> {
  let text = "";
  try {
    for await (const part of response.setEncoding("utf8")) if ((text += part).length > MAX_ANSWER_LENGTH) break;
  } catch {
    // The status has said whether the message arrived, and a body that breaks off must not have it sent again.
  }
  return text;
}
