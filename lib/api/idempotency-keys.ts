import { statusOf } from "./errors";

/** The second click of a double click can come after the answer to the first. */
const DOUBLE_CLICK_MS = 500;

interface Sent {
  request: string;
  key: string;
  answeredAt?: number;
}

/** Chooses each write's `Idempotency-Key`: the same one for as long as the same request has had no answer. */
export class IdempotencyKeys {
  private readonly latest = new Map<string, Sent>();

  async send<Output>(route: string, input: unknown, call: (key: string) => Promise<Output>): Promise<Output> {
    const sent = this.keyFor(route, input);
    try {
      const output = await call(sent.key);
      // A stream has only begun, and its end may yet be lost.
      if (!(Symbol.asyncIterator in Object(output))) sent.answeredAt ??= Date.now();
      return output;
    } catch (error) {
      if ((statusOf(error) ?? 500) < 500) sent.answeredAt ??= Date.now();
      throw error;
    }
  }

  forget(): void {
    this.latest.clear();
  }

  private keyFor(route: string, input: unknown): Sent {
    const request = JSON.stringify([input], (_, value: unknown) =>
      value instanceof File ? [value.name, value.size, value.lastModified] : value,
    );
    const last = this.latest.get(route);
    if (last?.request === request && Date.now() < (last.answeredAt ?? Infinity) + DOUBLE_CLICK_MS) return last;
    // Not `randomUUID`, which a page served over plain HTTP lacks.
    const sent = { request, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
    this.latest.set(route, sent);
    return sent;
  }
}
