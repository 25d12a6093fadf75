import { ORPCError } from "@orpc/server";
import type { FieldErrors } from "@/lib/api/errors";

export type ApiError = ORPCError<string, unknown>;

/** A failure that the person at the terminal can mend, printed as its sentence alone. */
export class OperatorError extends Error {}

export function notFound(message: string): ApiError {
  return new ORPCError("NOT_FOUND", { message });
}

/** Bad input, with a message to show beside each field. */
export function invalid(fields: FieldErrors): ApiError {
  const message = Object.entries(fields)
    .slice(0, 3)
    .map(([field, problem]) => (field ? `${field}: ${problem}` : problem))
    .join(" ");
  return new ORPCError("BAD_REQUEST", { message, data: { fields } });
}

/** Good input that the present data does not allow. Name a field to show the message beside it. */
export function conflict(message: string, field?: string): ApiError {
  return new ORPCError("CONFLICT", { message, data: field ? { fields: { [field]: message } } : undefined });
}

export function forbidden(message: string): ApiError {
  return new ORPCError("FORBIDDEN", { message });
}

export function unauthorized(message: string): ApiError {
  return new ORPCError("UNAUTHORIZED", { message });
}

export function diskFull(): ApiError {
  return new ORPCError("SERVICE_UNAVAILABLE", {
    message:
      "The server’s disk is full, or nearly, so nothing more can be saved. Free some space on it, then try again.",
    data: { retryAfterSeconds: 30 },
  });
}

export function tooMany(message: string, retryAfterSeconds: number): ApiError {
  return new ORPCError("TOO_MANY_REQUESTS", { message, data: { retryAfterSeconds } });
}
