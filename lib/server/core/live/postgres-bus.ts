import { randomUUID } from "node:crypto";
import pg from "pg";
import type { Logger } from "pino";
import { Bus, RESYNC } from "./bus";

const CHANNEL = "motorpool";
/** As base64 and with its heading, a part stays under NOTIFY's 8,000 bytes. */
const PART_BYTES = 5850;
const MAX_WAITING_PARTS = 5000;
const RETRY_MS = 500;
/** A connection that died without a word is found by using it. */
const PING_MS = 5000;

/** The bus over LISTEN and NOTIFY. It reconnects by itself, and then tells every instance to catch up. */
export class PostgresBus extends Bus {
  private readonly sender = randomUUID();
  private readonly partial = new Map<string, Buffer[]>();
  private client?: pg.Client;
  private waiting: string[] = [];
  private sending?: Promise<void>;
  private sent = 0;
  private timer?: NodeJS.Timeout;
  private closed = false;

  constructor(
    private readonly config: pg.ClientConfig,
    private readonly log: Logger,
  ) {
    super();
  }

  async connect(): Promise<void> {
    const client = new pg.Client({ ...this.config, query_timeout: 10_000 });
    client.on("error", () => this.lose(client));
    client.on("notification", ({ payload }) => this.receive(payload ?? ""));
    try {
      await client.connect();
      await client.query(`SET synchronous_commit = off; LISTEN ${CHANNEL}`);
    } catch (error) {
      void client.end();
      throw error;
    }
    if (this.closed) return client.end();
    this.client = client;
    this.timer = setInterval(() => this.flush(), PING_MS).unref();
  }

  override publish(channel: string, message: unknown = null): void {
    if (this.client) {
      const bytes = Buffer.from(JSON.stringify([channel, message]));
      // NOTIFY drops a payload that repeats within a transaction, so each part is numbered.
      for (let start = 0; start < bytes.length; start += PART_BYTES) {
        const end = start + PART_BYTES;
        this.waiting.push(
          [this.sender, this.sent++, end >= bytes.length ? "last" : "more", bytes.toString("base64", start, end)].join(
            " ",
          ),
        );
      }
      if (this.sending && this.waiting.length > MAX_WAITING_PARTS) this.lose(this.client);
      this.flush();
    }
    super.publish(channel, message);
  }

  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.timer);
    while (this.sending) await this.sending;
    await this.client?.end();
    this.client = undefined;
  }

  /** One statement carries all that is waiting, so the parts of a message arrive together or not at all. */
  private flush(): void {
    const { client, waiting } = this;
    if (!client || this.sending) return;
    this.waiting = [];
    this.sending = client
      .query(`SELECT pg_notify('${CHANNEL}', part) FROM unnest($1::text[]) part`, [waiting])
      .then(
        () => {},
        () => this.lose(client),
      )
      .finally(() => {
        this.sending = undefined;
        if (this.waiting.length > 0) this.flush();
      });
  }

  private receive(payload: string): void {
    const [sender = "", , place, base64 = ""] = payload.split(" ");
    if (sender === this.sender) return;
    const parts = [...(this.partial.get(sender) ?? []), Buffer.from(base64, "base64")];
    if (place === "more") return void this.partial.set(sender, parts);
    this.partial.delete(sender);
    try {
      const [channel, message] = JSON.parse(Buffer.concat(parts).toString()) as [string, unknown];
      this.deliver(channel, message, false);
    } catch (error) {
      this.log.error({ err: error }, "A message from another instance could not be handled");
    }
  }

  private lose(client: pg.Client): void {
    if (client !== this.client) return;
    this.client = undefined;
    this.waiting = [];
    this.partial.clear();
    clearInterval(this.timer);
    void client.end();
    this.log.warn("Lost the connection to PostgreSQL; retrying");
    this.retry();
  }

  private retry(): void {
    if (this.closed) return;
    this.timer = setTimeout(() => {
      this.connect().then(
        () => {
          this.log.info("Reconnected to PostgreSQL");
          this.publish(RESYNC);
        },
        () => this.retry(),
      );
    }, RETRY_MS);
  }
}
