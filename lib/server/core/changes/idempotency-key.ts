import { createHmac } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { ORPCError } from "@orpc/server";
import { symmetricDecrypt, symmetricEncrypt } from "better-auth/crypto";
import type { Receipt } from "@/lib/api/contract/base";
import type { Tx } from "@/lib/server/core/database/database";
import type { IdempotencyKey as KeyRow } from "@/lib/server/core/database/generated/client";
import { conflict } from "@/lib/server/core/errors";

export const KEY_HOURS = 24;

/** A request's answer follows its commit at once, unless the server stopped in between. */
const WAIT_FOR_ANSWER_MS = 3000;
const POLL_MS = 50;

const TAKEN = "A request with this key has just been carried out.";

export interface Answer {
  output: unknown;
  cookies: string[];
}

/**
 * One request's `Idempotency-Key`. An answer may hold a token or a link, so it is stored encrypted with `secret`, which
 * only the caller can give again.
 */
export class IdempotencyKey {
  private readonly hash: string;
  private readonly requestHash: string;
  /** Whether this request stored the key. A request that makes several changes stores it with the first. */
  private isOwn = false;

  constructor(
    private readonly secret: string,
    request: string,
  ) {
    this.hash = createHmac("sha256", secret).update("key").digest("hex");
    this.requestHash = createHmac("sha256", secret).update(request).digest("hex");
  }

  /** Call it with the change counter locked, so that of two requests at once the second sees the first. */
  async checkIsUnused(tx: Tx): Promise<void> {
    if (!this.isOwn && (await this.find(tx))) throw conflict(TAKEN);
  }

  /** Call it in the change's transaction. */
  async use(tx: Tx, receipt: Receipt): Promise<void> {
    if (this.isOwn) return;
    const { hash, requestHash } = this;
    const now = Date.now();
    await tx.idempotencyKey.deleteMany({ where: { expiresAt: { lte: new Date(now) } } });
    const expiresAt = new Date(now + KEY_HOURS * 3_600_000);
    const { count } = await tx.idempotencyKey.createMany({
      data: { hash, requestHash, receipt, expiresAt },
      skipDuplicates: true,
    });
    if (count === 0) throw conflict(TAKEN);
    this.isOwn = true;
  }

  /** Does nothing for a request that never came to write, such as a preview. */
  async keepAnswer(db: Tx, answer: Answer): Promise<void> {
    if (!this.isOwn) return;
    const encrypted = await symmetricEncrypt({ key: this.secret, data: JSON.stringify(answer) });
    await db.idempotencyKey.updateMany({ where: { hash: this.hash }, data: { answer: encrypted } });
  }

  /** What an earlier request with this key did, and its answer if it lived to give one. */
  async earlier(db: Tx): Promise<{ receipt: Receipt; answer?: Answer } | null> {
    if (this.isOwn) return null;
    for (let waited = 0; ; waited += POLL_MS) {
      const row = await this.find(db);
      if (!row) return null;
      if (row.requestHash !== this.requestHash) {
        const message = "This Idempotency-Key was used for another request. Use a new key for each change.";
        throw new ORPCError("IDEMPOTENCY_KEY_REUSED", { status: 422, message });
      }
      const receipt = row.receipt as Receipt;
      if (row.answer)
        return { receipt, answer: JSON.parse(await symmetricDecrypt({ key: this.secret, data: row.answer })) };
      if (waited >= WAIT_FOR_ANSWER_MS) return { receipt };
      await setTimeout(POLL_MS);
    }
  }

  private find(tx: Tx): Promise<KeyRow | null> {
    return tx.idempotencyKey.findFirst({ where: { hash: this.hash, expiresAt: { gt: new Date() } } });
  }
}
