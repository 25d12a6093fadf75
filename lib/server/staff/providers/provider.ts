import { ORPCError } from "@orpc/server";
import { PROVIDER_NAMES, type ProviderId } from "@/lib/api/providers";
import { forbidden, type ApiError } from "@/lib/server/core/errors";

export const PROVIDER_TIMEOUT_MS = 10_000;

/** An account that its provider has vouched for. */
export interface Identity {
  providerId: ProviderId;
  accountId: string;
  label: string;
}

export interface Provider {
  /** Where to send the browser. It comes back with `state` in its query. */
  signInUrl(state: string): Promise<URL>;
  /** Whose account the answer in that query proves. */
  verify(answer: URLSearchParams, state: string): Promise<Identity>;
}

export function cancelled(provider: ProviderId): ApiError {
  return forbidden(`You cancelled at ${PROVIDER_NAMES[provider]}, so nothing was done.`);
}

export function refused(provider: ProviderId, cause: string): ApiError {
  return forbidden(`The answer from ${PROVIDER_NAMES[provider]} was refused: ${cause}.`);
}

export function unreachable(provider: ProviderId): ApiError {
  const message = `Motorpool got no answer from ${PROVIDER_NAMES[provider]}. Try again in a while.`;
  return new ORPCError("FAILED_DEPENDENCY", { status: 424, message });
}
