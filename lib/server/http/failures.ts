import { ORPCError, ValidationError } from "@orpc/server";
import * as z from "zod";
import type { FieldErrors } from "@/lib/api/errors";
import { NO_SPACE } from "@/lib/server/core/database/disk-space";
import { diskFull, invalid, OperatorError, type ApiError } from "@/lib/server/core/errors";

const MAX_FIELD_ERRORS = 20;

/** Node's socket errors, PostgreSQL's classes 08 and 57P, and what pg and Prisma make of them. */
const DATABASE_AWAY =
  /ECONNREFUSED|ECONNRESET|ETIMEDOUT|EPIPE|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|\b(P1001|P1002|P1008|P1017|P2037|08\d{3}|57P0\d|53300)\b|DatabaseNotReachable|ConnectionClosed|Connection terminated|not queryable|embedded database stopped|timeout exceeded when trying to connect/;
/** A NUL character, in text or in JSON. */
const UNSTORABLE_TEXT = /\b(22021|22P05)\b/;

const REQUIRED = "This is required.";

z.config({
  customError: (issue) => (issue.code === "invalid_type" && issue.input === undefined ? REQUIRED : undefined),
});

/** Every failure leaves as a code and a sentence. What nobody foresaw keeps its details in the log. */
export function toApiError(error: unknown, requestId: string): ApiError {
  if (error instanceof ORPCError && error.code === "BAD_REQUEST" && error.cause instanceof ValidationError) {
    return invalid(fieldErrors(error.cause));
  }
  if (error instanceof ORPCError && error.code !== "INTERNAL_SERVER_ERROR") return error;
  if (error instanceof OperatorError) return new ORPCError("UNPROCESSABLE_CONTENT", { message: error.message });

  const codes = codesOf(error);
  if (NO_SPACE.test(codes)) return diskFull();
  if (DATABASE_AWAY.test(codes)) {
    return new ORPCError("SERVICE_UNAVAILABLE", {
      message: "The database is not answering. Try again in a moment.",
      data: { retryAfterSeconds: 2 },
    });
  }
  if (UNSTORABLE_TEXT.test(codes)) return invalid({ "": "Text cannot hold a NUL character." });
  return new ORPCError("INTERNAL_SERVER_ERROR", {
    message: `Something went wrong in Motorpool. Its log has the details under ${requestId}.`,
  });
}

function fieldErrors({ issues }: ValidationError): FieldErrors {
  const fields = new Map<string, string>();
  for (const { path = [], message } of issues.slice(0, MAX_FIELD_ERRORS)) {
    const field = path.map((step) => String(typeof step === "object" ? step.key : step)).join(".");
    if (field === "" && message === REQUIRED) return { "": "The request has no body." };
    if (!fields.has(field)) fields.set(field, /[.?]$/.test(message) ? message : `${message}.`);
  }
  return Object.fromEntries(fields);
}

/** The codes of an error and of all that it wraps. pg's own connection errors have only a message. */
function codesOf(error: unknown): string {
  if (typeof error !== "object" || error === null) return "";
  const { code, originalCode, kind, message, cause, meta } = error as Record<string, unknown>;
  const wrapped = cause ?? (meta as { driverAdapterError?: unknown } | undefined)?.driverAdapterError;
  return [code ?? message, originalCode, kind, codesOf(wrapped)].join(" ");
}
