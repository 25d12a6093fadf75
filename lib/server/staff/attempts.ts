import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import type { App } from "@/lib/server/app";
import { tooMany } from "@/lib/server/core/errors";
import type { Context } from "@/lib/server/http/context";
import { perApp } from "@/lib/server/per-app";

const WINDOW_SECONDS = 15 * 60;
const LET_BACK_IN = "staff.let-back-in";

// An account is counted for each address apart, so that a stranger cannot lock its owner out.
const limitersOf = perApp(({ bus }) => {
  const letBackInAt = new Map<string, number>();
  bus.subscribe<string[]>(LET_BACK_IN, (accounts) => accounts.forEach((name) => letBackInAt.set(name, Date.now())));
  return {
    account: new RateLimiterMemory({ points: 10, duration: WINDOW_SECONDS }),
    address: new RateLimiterMemory({ points: 50, duration: WINDOW_SECONDS }),
    letBackInAt,
  };
});

/** Gives an account its full number of tries again, on every instance and from every address. */
export function endLockout({ bus }: App, { id, email }: { id: string; email: string }): void {
  bus.publish(LET_BACK_IN, [id, email]);
}

/** Limits failed tries at a password. A try is counted before it is made, so that a burst gains nothing. */
export async function limitAttempts<Result>(
  { app, address }: Context,
  account: string,
  attempt: () => Promise<Result>,
): Promise<Result> {
  const limiters = limitersOf(app);
  const letBackInAt = limiters.letBackInAt.get(account) ?? 0;
  const accountKey = `${address} ${account} ${letBackInAt}`;
  // Its address may have run out of tries too, so for a while it is counted apart from that.
  const addressKey = Date.now() - letBackInAt < WINDOW_SECONDS * 1000 ? accountKey : address;
  try {
    await limiters.address.consume(addressKey);
    await limiters.account.consume(accountKey);
  } catch (refusal) {
    const seconds = Math.ceil((refusal as RateLimiterRes).msBeforeNext / 1000);
    throw tooMany(`Too many failed attempts. Try again in ${Math.ceil(seconds / 60)} min.`, seconds);
  }
  const result = await attempt();
  await limiters.address.reward(addressKey);
  await limiters.account.delete(accountKey);
  return result;
}
