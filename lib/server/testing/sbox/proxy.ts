// Stands between a game and Motorpool on loopback, to watch what passes and to go wrong on demand.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface Exchange {
  /** Such as `POST vehicles/taxi/grants`. */
  call: string;
  body: string;
  at: number;
  /** Motorpool's, once it has answered. */
  status?: number;
  answer?: string;
}

/** `cut` drops the request, `lose` only its answer, and `stall` never answers. A `Response` is sent in Motorpool's place. */
export type Fault = "cut" | "lose" | "stall" | Response;

export class FaultyProxy {
  readonly exchanges: Exchange[] = [];
  fault: (exchange: Exchange) => Fault | undefined | false = () => undefined;
  /** Edits Motorpool's answer. */
  rewrite: (exchange: Exchange) => string = ({ answer }) => answer!;

  private readonly server = createServer((request, response) => {
    this.pass(request, response).catch(() => response.destroy());
  });

  constructor(public target: string) {}

  /** Resolves to its address. */
  async listen(): Promise<string> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  /** Spoils only the next call that matches. */
  spoilNext(call: RegExp, fault: Fault): void {
    this.fault = (exchange) => {
      if (!call.test(exchange.call)) return undefined;
      this.mend();
      return fault;
    };
  }

  cut(): void {
    this.fault = () => "cut";
  }

  mend(): void {
    this.fault = () => undefined;
  }

  seen(call: RegExp): Exchange[] {
    return this.exchanges.filter((exchange) => call.test(exchange.call));
  }

  private async pass(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url = "", headers } = request;
    const call = `${method} ${url.replace("/api/v1/host/", "")}`;
    const exchange: Exchange = { call, body: await text(request), at: performance.now() };
    this.exchanges.push(exchange);

    const fault = this.fault(exchange);
    if (fault === "stall") return;
    if (fault === "cut") return void response.destroy();
    if (fault instanceof Response) return relay(response, fault, await fault.text());

    const answer = await fetch(this.target + url, {
      method,
      body: exchange.body || undefined,
      headers: {
        authorization: headers.authorization!,
        ...(exchange.body && { "content-type": headers["content-type"] }),
      },
    });
    Object.assign(exchange, { status: answer.status, answer: await answer.text() });
    if (fault === "lose") response.destroy();
    else relay(response, answer, this.rewrite(exchange));
  }
}

function relay(response: ServerResponse, { status, headers }: Response, body: string): void {
  const retryAfter = headers.get("retry-after");
  response.writeHead(status, retryAfter ? { "retry-after": retryAfter } : {}).end(body);
}
