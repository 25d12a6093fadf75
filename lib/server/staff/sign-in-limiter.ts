import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { tooMany } from "@/lib/server/core/errors";
import type { Bus } from "@/lib/server/core/live/bus";

const WINDOW_SECONDS = 15 * 60;
const LOCKOUT_ENDED = "staff.let-back-in";

/** Gives an account its full number of tries again, on every instance and from every address. */
export function endLockout(bus: Bus, { id, email }: { id: string; email: string }): void {
  bus.publish(LOCKOUT_ENDED, [id, email]);
}

/** Limits failed tries at the first step of signing in. */
export class SignInLimiter {
  /** An account is counted for each address apart, so that a stranger cannot lock its owner out. */
  private readonly byAccount = new RateLimiterMemory({ points: 10, duration: WINDOW_SECONDS });
  private readonly byAddress = new RateLimiterMemory({ points: 50, duration: WINDOW_SECONDS });
  private readonly lockoutEndedAt = new Map<string, number>();

  constructor(bus: Bus) {
    bus.subscribe<string[]>(LOCKOUT_ENDED, (accounts) => {
      for (const account of accounts) this.lockoutEndedAt.set(account, Date.now());
    });
  }

  /** A try is counted before it is made, so that a burst gains nothing. */
  async attempt<Result>(address: string, account: string, check: () => Promise<Result>): Promise<Result> {
    const endedAt = this.lockoutEndedAt.get(account) ?? 0;
    const accountKey = `${address} ${account} ${endedAt}`;
    // Its address may have run out of tries too, so for a while it is counted apart from that.
    const addressKey = Date.now() - endedAt < WINDOW_SECONDS * 1000 ? accountKey : address;
    try {
      await this.byAddress.consume(addressKey);
      await this.byAccount.consume(accountKey);
    } catch (refusal) {
      const seconds = Math.ceil((refusal as RateLimiterRes).msBeforeNext / 1000);
      throw tooMany(`Too many failed attempts. Try again in ${Math.ceil(seconds / 60)} min.`, seconds);
    }
    const result = await check();
    await this.byAddress.reward(addressKey);
    await this.byAccount.delete(accountKey);
    return result;
  }
}
