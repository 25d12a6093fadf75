import { oc, type ContractProcedureBuilder, type HTTPMethod, type HTTPPath, type Schema } from "@orpc/contract";
import * as z from "zod";
import type { Permission } from "@/lib/access/roles";

/** Who may call a route: staff with a permission, a game server with its key, or anyone. */
export type Audience = Permission | "host" | "public";

export interface RouteMeta {
  audience?: Audience;
  /** A game server that is limited to reading and reporting is refused by every route that does not say this. */
  allowsReadOnlyKey?: true;
  /** Whether a read-only token may call it. If left out, a GET route says yes and any other says no. */
  allowsReadOnlyToken?: boolean;
  /** Staff who must set up two-step sign-in are refused by every route that does not say this. */
  allowsTwoStepSetup?: true;
  maxBodyBytes?: number;
}

export const DEFAULT_MAX_BODY_BYTES = 1024 * 1024;

type Unknown = Schema<unknown, unknown>;
type RouteBuilder = ContractProcedureBuilder<Unknown, Unknown, Record<never, never>, RouteMeta>;

/** Declares a route: `route("use", "GET /vehicles", "List vehicles").input(…).output(…)`. */
export function route(audience: Audience, address: `${HTTPMethod} ${HTTPPath}`, summary: string): RouteBuilder {
  const [method, path] = address.split(" ") as [HTTPMethod, HTTPPath];
  return oc.$meta<RouteMeta>({ audience }).route({ method, path, summary, tags: [path.split("/")[1]!] });
}

/** One line of text as a person types it. */
export function line(maxLength: number): z.ZodString {
  return z
    .string()
    .trim()
    .max(maxLength, `Use at most ${maxLength} characters.`)
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, "Use one line of text, without control characters.");
}

export const nameSchema = line(120).min(1, "Enter a name.");
export const reasonSchema = line(500);
export const instantSchema = z.iso.datetime({ offset: true, error: "Enter a time such as 2031-05-23T18:00:00Z." });
export const rowNumberSchema = z.int32().positive();

/** The game's ids are opaque. Dots alone are refused because an address cannot hold them. */
export const idSchema = line(128)
  .min(1, "Enter an id.")
  .refine((id) => !/^\.\.?$/.test(id), "An id cannot be only dots.");
export const byId = z.object({ id: idSchema });

export const zoneSchema = line(64).refine(isTimeZone, "Name a time zone such as Europe/Berlin or UTC.");

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    return true;
  } catch {
    return false;
  }
}

export const searchSchema = line(200).describe("Words that must all appear, in any case, with or without accents");

export const paging = {
  cursor: z.string().max(2000).optional().describe("The nextCursor of the page before"),
  limit: z.int().min(1).max(500).default(50),
};
export const directionSchema = z.enum(["asc", "desc"]);

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; nextCursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}

/** What a write did. `change` is its number in the audit log, or null if there was nothing to change. */
export const receiptSchema = z.object({ change: z.int().nullable(), summary: z.string(), undoable: z.boolean() });
export type Receipt = z.infer<typeof receiptSchema>;

/** A body that is sent as it is made, with its own headers. Use with `outputStructure: "detailed"`. */
export const streamSchema = z.object({
  headers: z.record(z.string(), z.string()),
  body: z.custom<ReadableStream<Uint8Array>>(),
});
export type Stream = z.infer<typeof streamSchema>;
