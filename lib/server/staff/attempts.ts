import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { tooMany } from "@/lib/server/errors";
import type { Context } from "@/lib/server/http/context";
import { perApp } from "@/lib/server/per-app";

const WINDOW_SECONDS = 15 * 60;

// An account is counted for each address apart, so that a stranger cannot lock its owner out.
const limitersOf = perApp(() => ({
  account: new RateLimiterMemory({ points: 10, duration: WINDOW_SECONDS }),
  address: new RateLimiterMemory({ points: 50, duration: WINDOW_SECONDS }),
}));

/** Limits failed tries at a password. A try is counted before it is made, so that a burst gains nothing. */
export async function limitAttempts<Result>(
  { app, address }: Context,
  account: string,
  attempt: () => Promise<Result>,
): Promise<Result> {
  const limiters = limitersOf(app);
  const accountKey = `${address} ${account}`;
  try {
    await limiters.address.consume(address);
    await limiters.account.consume(accountKey);
  } catch (refusal) {
    const seconds = Math.ceil((refusal as RateLimiterRes).msBeforeNext / 1000);
    throw tooMany(`Too many failed attempts. Try again in ${Math.ceil(seconds / 60)} min.`, seconds);
  }
  const result = await attempt();
  await limiters.address.reward(address);
  await limiters.account.delete(accountKey);
  return result;
}
