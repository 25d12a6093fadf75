import { ORPCError } from "@orpc/client";

/** Messages by the dotted path of the field that they belong beside. */
export type FieldErrors = Record<string, string>;

export function fieldErrorsOf(error: unknown): FieldErrors {
  return (error instanceof ORPCError && (error.data as { fields?: FieldErrors } | undefined)?.fields) || {};
}

/** What comes with the refusal of an edit whose fields someone else has changed. */
export interface EditConflict<Current> {
  current: Current;
  changes: { field: string; change: number; by: string; at: string }[];
}

export function editConflictOf<Current>(error: unknown): EditConflict<Current> | undefined {
  return error instanceof ORPCError && error.code === "EDIT_CONFLICT" ? error.data : undefined;
}

/** The first step of signing in was passed, and the second is still to come. */
export function isCodeRequired(error: unknown): boolean {
  return error instanceof ORPCError && error.code === "CODE_REQUIRED";
}

export function statusOf(error: unknown): number | undefined {
  return error instanceof ORPCError ? error.status : undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof ORPCError
    ? error.message
    : "Motorpool could not be reached. Check the connection and try again.";
}
