import { ORPCError } from "@orpc/client";

/** Messages by the dotted path of the field that they belong beside. */
export type FieldErrors = Record<string, string>;

export function fieldErrorsOf(error: unknown): FieldErrors {
  return (error instanceof ORPCError && (error.data as { fields?: FieldErrors } | undefined)?.fields) || {};
}

export function statusOf(error: unknown): number | undefined {
  return error instanceof ORPCError ? error.status : undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof ORPCError
    ? error.message
    : "Motorpool could not be reached. Check the connection and try again.";
}
