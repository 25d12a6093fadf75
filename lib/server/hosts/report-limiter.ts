import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { REPORT_LIMITS } from "@/lib/protocol/limits";
import { tooMany } from "@/lib/server/core/errors";

export class ReportLimiter {
  private readonly limiter = new RateLimiterMemory({ points: REPORT_LIMITS.perSecond, duration: 1 });

  /** Counts a report, and throws if its host is sending too many. */
  async count(hostId: string): Promise<void> {
    await this.limiter.consume(hostId).catch(({ msBeforeNext }: RateLimiterRes) => {
      throw tooMany(`Send at most ${REPORT_LIMITS.perSecond} reports a second.`, Math.max(msBeforeNext, 1) / 1000);
    });
  }
}
