import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

/** The part of a stand-in's address that must never be seen again. */
export const WEBHOOK_TOKEN = "Xq7-hidden_token";

export interface Received {
  path: string;
  headers: Record<string, string>;
  body: string;
}

export interface Receiver {
  /** It has the form of a Discord webhook's address, on loopback. */
  url: string;
  received: Received[];
  /** Each answers one request. Once they are used up, requests are taken. */
  answers: ((response: ServerResponse) => void)[];
  stop(): Promise<void>;
}

/** A stand-in for Discord, or for a program that takes JSON webhooks. */
export async function startReceiver(): Promise<Receiver> {
  const received: Received[] = [];
  const answers: Receiver["answers"] = [];
  const server = createServer(async (request, response) => {
    received.push({ path: request.url!, headers: request.headers as Received["headers"], body: await text(request) });
    (answers.shift() ?? answering(200))(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/api/webhooks/123/${WEBHOOK_TOKEN}`,
    received,
    answers,
    async stop() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}

export function answering(status: number, body: object = {}, headers = {}): Receiver["answers"][number] {
  return (response) => response.writeHead(status, headers).end(JSON.stringify(body));
}
