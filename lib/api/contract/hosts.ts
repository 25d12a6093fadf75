import * as z from "zod";
import { byId, idSchema, nameSchema, reasonSchema, receiptSchema, route, rowNumberSchema } from "./base";
import { editing, namedSchema, versionSchema } from "./refs";

/** A host, as other things mention it. */
export const hostRefSchema = namedSchema.extend({ simulated: z.boolean() });
export type HostRef = z.infer<typeof hostRefSchema>;

export const ageSchema = z.number().describe("Milliseconds since its last report");

const readOnlySchema = z.boolean().describe("Whether it may only read the fleet and report");

const hostSchema = hostRefSchema.extend({
  version: versionSchema,
  demo: z.boolean(),
  readOnly: readOnlySchema,
  keyHint: z.string().nullable().describe("How its key begins; null once revoked"),
  createdAt: z.string(),
  age: ageSchema.nullable(),
  supports: z.array(z.string()).nullable().describe("Null while there is no report to say"),
  openFindings: z.int(),
  lastRefusal: z
    .object({ at: z.string(), message: z.string() })
    .nullable()
    .describe("Its last request that was malformed, too large or too soon, or a run of reports that was ignored"),
  lastNotes: z
    .object({ at: z.string(), notes: z.array(z.string()) })
    .nullable()
    .describe("What was left out of the last report that could not be taken whole"),
  fetchedChange: z.int().nullable().describe("Null until it has fetched a whole snapshot"),
  fetched: z.boolean().describe("Whether it has fetched the change asked about, or else every change to a vehicle"),
});
export type Host = z.infer<typeof hostSchema>;

const keySchema = namedSchema.extend({ key: z.string().describe("Shown this once") });
export type HostKey = z.infer<typeof keySchema>;

const withReason = byId.extend({ reason: reasonSchema.optional() });

export const hosts = {
  list: route("inspect", "GET /hosts", "List game servers, and whether each has fetched a change")
    .input(
      z.object({
        change: rowNumberSchema.optional(),
        vehicleId: idSchema.optional().describe("Ask about this vehicle's latest change"),
      }),
    )
    .output(z.object({ items: z.array(hostSchema) })),
  create: route("administer", "POST /hosts", "Register a game server")
    .input(z.object({ name: nameSchema, readOnly: readOnlySchema.default(false) }))
    .output(keySchema),
  rename: route("administer", "PATCH /hosts/{id}", "Rename a game server")
    .input(byId.extend({ name: nameSchema, ...editing }))
    .output(receiptSchema),
  setReadOnly: route(
    "administer",
    "PUT /hosts/{id}/read-only",
    "Limit a game server to reading and reporting, or lift that",
  )
    .input(withReason.extend({ readOnly: readOnlySchema }))
    .output(receiptSchema),
  replaceKey: route("administer", "POST /hosts/{id}/key", "Give a game server a new key, revoking the old one")
    .input(byId)
    .output(keySchema),
  revokeKey: route("administer", "DELETE /hosts/{id}/key", "Revoke a game server's key")
    .input(withReason)
    .output(receiptSchema),
  remove: route("administer", "DELETE /hosts/{id}", "Remove a game server, keeping its findings")
    .input(withReason)
    .output(receiptSchema),
};
