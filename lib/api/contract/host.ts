// What game servers call. hosts.ts is how staff manage them.
import * as z from "zod";
import { CALL_STATUSES } from "@/lib/protocol/calls";
import { deliveredCommandSchema } from "@/lib/protocol/command-schema";
import { fleetPageSchema } from "@/lib/protocol/feed";
import { IGNORED_REASONS } from "@/lib/protocol/ignored-reports";
import { REPORT_LIMITS } from "@/lib/protocol/limits";
import { hostReportSchema } from "@/lib/protocol/report-schema";
import { statePageSchema } from "@/lib/protocol/state";
import { bodySchema } from "@/lib/space/schemas";
import { idSchema, route } from "./base";
import { hostWrites } from "./host-writes";
import { levelSchema, namedSchema } from "./refs";

export const host = {
  fleet: route("host", "GET /host/fleet", "Fetch the fleet: a snapshot in pages, and from then on its changes")
    .meta({ allowsReadOnlyKey: true })
    .input(
      z.object({
        cursor: z.string().max(2000).optional().describe("From the answer before; leave out to start"),
        limit: z.int().min(1).max(500).default(200),
      }),
    )
    .output(fleetPageSchema),
  state: route("host", "GET /host/state", "Fetch vehicles, groups and members, and from then on their changes")
    .meta({ allowsReadOnlyKey: true })
    .input(
      z.object({
        cursor: z.string().max(4000).optional().describe("From the answer before; leave out to start"),
        limit: z.int().min(1).max(500).default(200).describe("Of vehicles, of groups and of members, each"),
      }),
    )
    .output(statePageSchema),
  models: route("host", "GET /host/models", "List the models, with their collision bodies")
    .meta({ allowsReadOnlyKey: true })
    .output(z.object({ items: z.array(namedSchema.extend({ body: bodySchema.nullable() })) })),
  access: route("host", "GET /host/access", "Ask whether a character has a level on a vehicle")
    .meta({ allowsReadOnlyKey: true })
    .input(z.object({ characterId: idSchema, vehicleId: idSchema, level: levelSchema }))
    .output(z.object({ allowed: z.boolean(), heldLevel: levelSchema.nullable(), sentence: z.string() })),
  ...hostWrites,
  report: route("host", "POST /host/reports", "Report who is where, and receive commands")
    .meta({ maxBodyBytes: REPORT_LIMITS.bytes, allowsReadOnlyKey: true })
    .input(z.compile(hostReportSchema))
    .output(
      z.object({
        accepted: z.boolean().describe("False for a report that is out of order, which is ignored"),
        ignored: z
          .object({ reason: z.enum(IGNORED_REASONS), message: z.string() })
          .optional()
          .describe("Why it was not accepted"),
        notes: z.array(z.string()).describe("What was not taken as it was sent"),
        commands: z.array(deliveredCommandSchema),
        calls: z
          .array(z.object({ id: z.string(), status: z.enum(CALL_STATUSES) }))
          .describe("What has become of the report's calls. One that is missing here is not stored yet"),
      }),
    ),
};
