import * as z from "zod";
import { SEATS } from "@/lib/vehicle/seats";
import { COMMAND_KINDS, COMMAND_STATUSES } from "@/lib/protocol/commands";
import type { ListDelta } from "@/lib/protocol/delta";
import { FINDING_CAUSES, FINDING_CODES } from "@/lib/diagnosis/findings";
import { RULE_SETBACKS } from "@/lib/diagnosis/rules";
import { EXIT_REFUSALS, FOOTINGS, REPORTED_STATES } from "@/lib/protocol/report";
import { reportedIdSchema, reportSchema } from "@/lib/protocol/report-schema";
import type { TimelineEntry } from "@/lib/diagnosis/timeline";
import { OFFSET_NAMES } from "@/lib/vehicle/offsets";
import { offsetsSchema } from "@/lib/vehicle/schemas";
import type { Scenario } from "@/lib/sandbox/scenario/schema";
import { boxSchema, vec3Schema } from "@/lib/space/schemas";
import { byId, idSchema, reasonSchema, receiptSchema, route, searchSchema } from "./base";
import { callSchema } from "./calls";
import { grantSelection } from "./grants";
import { assumptionSchema, heldSeatSchema } from "@/lib/protocol/command-schema";
import { ageSchema, hostRefSchema } from "./hosts";
import { levelSchema, namedSchema } from "./refs";
import { statisticsQuerySchema, statisticsSchema } from "./statistics";

const seatSchema = z.enum(SEATS);
const codeSchema = z.enum(FINDING_CODES);
const causeSchema = z.enum(FINDING_CAUSES).nullable();
const likelySchema = z.boolean().describe("It is inferred from a run of reports, and may be wrong");

/** A character or vehicle in a report. A vehicle's name is its plate. */
const reportedRefSchema = namedSchema.extend({ known: z.boolean().describe("Whether the fleet has this id") });
export type ReportedRef = z.infer<typeof reportedRefSchema>;

const playerSchema = reportedRefSchema.extend({ steamId: z.string().nullable() });
export type Player = z.infer<typeof playerSchema>;

const setbackSchema = z.enum(RULE_SETBACKS).optional().describe("Why its rule has left it to staff");

const queueItemSchema = z.object({
  id: z.string(),
  character: reportedRefSchema,
  code: codeSchema,
  cause: causeSchema,
  likely: likelySchema,
  vehicle: reportedRefSchema.nullable(),
  seat: seatSchema.nullable(),
  since: z.number().describe("Milliseconds since 1970"),
  words: z.string().optional().describe("Of a call for help"),
  setback: setbackSchema,
});
export type QueueItem = z.infer<typeof queueItemSchema>;

const holderSchema = reportedRefSchema.extend({ ghost: z.boolean() }).nullable();

/** A vehicle with its two seats. */
const vehicleSeatsSchema = reportedRefSchema.extend({
  model: z.string().nullable(),
  Driver: holderSchema,
  Passenger: holderSchema,
});
export type VehicleSeats = z.infer<typeof vehicleSeatsSchema>;

const reportSummarySchema = z.object({
  bootId: z.string(),
  sequence: z.int(),
  players: z.int(),
  vehicles: z.int(),
  blindSpots: z.array(codeSchema).describe("Findings that its reports are too poor to rule out"),
});
export type ReportSummary = z.infer<typeof reportSummarySchema>;

const hostViewSchema = hostRefSchema.extend({
  age: ageSchema.nullable(),
  pulse: reportSummarySchema.nullable().describe("Null while Motorpool holds no report from it"),
  queue: z.array(queueItemSchema),
  rides: z.array(vehicleSeatsSchema).describe("Its vehicles that have someone in a seat"),
});
export type HostView = z.infer<typeof hostViewSchema>;

/** Sent on the event stream, under the topic `report`, for every report: what it changed on the board. */
export interface HostUpdate {
  hostId: string;
  age: number;
  pulse: ReportSummary;
  /** The sequence number of the view that the changes apply to, or null if they start from an empty one. */
  after: number | null;
  queue: ListDelta<QueueItem>;
  rides: ListDelta<VehicleSeats>;
}

const reportingHostSchema = hostRefSchema.extend({ age: ageSchema });
export type ReportingHost = z.infer<typeof reportingHostSchema>;

const hostMapSchema = z.object({
  host: reportingHostSchema,
  vehicles: z.array(
    vehicleSeatsSchema.extend({ position: vec3Schema, yaw: z.number(), outline: boxSchema.nullable() }),
  ),
  pedestrians: z.array(reportedRefSchema.extend({ position: vec3Schema })),
});
export type HostMap = z.infer<typeof hostMapSchema>;

const presenceSchema = z.object({
  host: reportingHostSchema,
  character: reportedRefSchema,
  connected: z.boolean(),
  state: z.enum(REPORTED_STATES).nullable(),
  seats: z.array(z.object({ vehicle: reportedRefSchema, seat: seatSchema, ghost: z.boolean() })),
  findings: z.array(codeSchema),
});
export type Presence = z.infer<typeof presenceSchema>;

const vehiclePresenceSchema = z.object({ host: reportingHostSchema, vehicle: vehicleSeatsSchema });

const rescueSchema = z.object({
  id: z.string(),
  host: hostRefSchema,
  kind: z.enum(COMMAND_KINDS),
  characterId: z.string(),
  reason: z.string(),
  sentBy: z.string(),
  rule: codeSchema.nullable().describe("The finding whose rule sent it, or null if staff did"),
  sentAt: z.string(),
  expiresAt: z.string(),
  acknowledgedAt: z.string().nullable().describe("After expiresAt for a late answer"),
  status: z.enum(COMMAND_STATUSES),
  detail: z.string().nullable(),
});
export type Rescue = z.infer<typeof rescueSchema>;

const at = z.number().describe("Milliseconds since 1970");
const timelineEntrySchema = z.union([
  z.object({ at, kind: z.enum(["connected", "disconnected", "pawn-gained", "pawn-lost"]) }),
  z.object({ at, kind: z.enum(["seat-taken", "seat-freed"]), vehicle: z.string(), seat: seatSchema }),
  z.object({ at, kind: z.enum(["attached", "detached"]), vehicle: z.string() }),
  z.object({ at, kind: z.literal("state"), state: z.enum(REPORTED_STATES) }),
  z.object({ at, kind: z.literal("flag"), isInVehicle: z.boolean() }),
  z.object({ at, kind: z.literal("exit-refused"), reason: z.enum(EXIT_REFUSALS) }),
  z.object({ at, kind: z.literal("footing"), footing: z.enum(FOOTINGS) }),
]) satisfies z.ZodType<TimelineEntry>;

const inspectionSchema = z.object({
  host: reportingHostSchema.extend({
    bootId: z.string(),
    supports: z.array(z.string()).describe("The commands that can reach it: none once its key is revoked"),
    revoked: z.boolean(),
  }),
  character: playerSchema,
  report: reportSchema.describe(
    "The part of the report that concerns the character: their vehicles, and who is in them",
  ),
  names: z.array(reportedRefSchema).describe("Of the characters in that part"),
  vehicles: z.array(reportedRefSchema.extend({ model: namedSchema.nullable(), offsets: offsetsSchema.nullable() })),
  findings: z.array(
    z.object({
      who: z.string(),
      code: codeSchema,
      cause: causeSchema,
      likely: likelySchema,
      vehicle: z.string().nullable(),
      seat: seatSchema.nullable(),
      since: at,
      setback: setbackSchema,
    }),
  ),
  cannotTell: z.array(codeSchema),
  timeline: z.array(timelineEntrySchema).describe("Oldest first"),
  rescue: rescueSchema.nullable().describe("The latest, if it was sent in the last ten minutes"),
  call: callSchema.nullable().describe("The latest, if it is open or ended in the last ten minutes"),
});
export type Inspection = z.infer<typeof inspectionSchema>;

const pastFindingSchema = z.object({
  host: hostRefSchema,
  code: codeSchema,
  cause: causeSchema,
  likely: likelySchema,
  vehicle: reportedRefSchema.nullable(),
  startedAt: z.string(),
  endedAt: z.string().nullable(),
  hasReplay: z.boolean().describe("It has a recording, or is so new that one may still be made"),
});
export type PastFinding = z.infer<typeof pastFindingSchema>;

const noteSchema = z.object({
  id: z.string(),
  text: z.string(),
  scenarioId: z.string().nullable(),
  author: z.string(),
  createdAt: z.string(),
});
export type StaffNote = z.infer<typeof noteSchema>;

const pastPlayerSchema = z.object({
  character: reportedRefSchema,
  host: hostRefSchema.nullable().describe("Where they last had a record, if that is known"),
  lastAt: z.string(),
});
export type PastPlayer = z.infer<typeof pastPlayerSchema>;

const findingCountSchema = z.object({
  model: namedSchema.nullable(),
  code: codeSchema,
  cause: causeSchema,
  simulated: z.boolean(),
  count: z.int(),
  rescues: z.int().describe("Of those, how many support sent a command for"),
  lastAt: z.string(),
});
export type FindingCount = z.infer<typeof findingCountSchema>;

const driftSchema = z.object({
  host: reportingHostSchema,
  model: namedSchema.nullable(),
  offset: z.enum(OFFSET_NAMES),
  published: vec3Schema,
  reported: vec3Schema,
  distance: z.number(),
  vehicles: z.array(reportedRefSchema),
});
export type HostDrift = z.infer<typeof driftSchema>;

/** The access that a change would end: whatever meets every condition given. */
const endingAccessSchema = z.object({
  vehicleId: idSchema.optional(),
  characterIds: z.array(idSchema).max(10_000).optional(),
  groupId: idSchema.optional().describe("Only access that is held through this group"),
  withItsVehicles: z.boolean().optional().describe("With groupId: also all access to the vehicles that it owns"),
  grants: grantSelection.optional(),
  keepsOwner: z.boolean().optional().describe("Ownership goes on"),
  keepsOwningGroup: z.boolean().optional().describe("Members of the group that owns it keep their access"),
  keepsLevel: levelSchema.optional().describe("The access is lowered to this level"),
  newOwnerId: idSchema.optional(),
  newOwnerGroupId: idSchema.optional(),
});
export type EndingAccess = z.infer<typeof endingAccessSchema>;

const seatedSchema = z.object({
  host: reportingHostSchema,
  character: reportedRefSchema,
  vehicle: reportedRefSchema,
  seat: seatSchema,
});
export type Seated = z.infer<typeof seatedSchema>;

const onHost = z.object({ hostId: idSchema, characterId: reportedIdSchema });
const byCharacter = z.object({ characterId: reportedIdSchema });
const byModel = z.object({ modelId: idSchema.optional() });

const rescueOrderSchema = onHost.extend({
  seat: heldSeatSchema.optional().describe("Free this one seat, instead of rescuing its holder"),
  reason: reasonSchema.min(1, "Say why, for the audit log."),
  assumes: assumptionSchema.optional().describe("What the sender saw. It is refused if that no longer holds"),
});
export type RescueOrder = z.infer<typeof rescueOrderSchema>;

export const desk = {
  board: route("inspect", "GET /desk", "Every host, with its findings and who sits where").output(
    z.object({ hosts: z.array(hostViewSchema) }),
  ),
  map: route("inspect", "GET /desk/map", "Where everything on a host stands")
    .input(z.object({ hostId: idSchema }))
    .output(hostMapSchema),
  search: route("inspect", "GET /desk/search", "Find players and vehicles on the hosts, by name, id, Steam ID or plate")
    .input(z.object({ search: searchSchema, hostId: idSchema.optional() }))
    .output(
      z.object({
        characters: z.array(presenceSchema),
        emptyVehicles: z.array(vehiclePresenceSchema),
        past: z.array(pastPlayerSchema).describe("Players who have left, and have findings, rescues or notes"),
        totals: z
          .object({ characters: z.int(), emptyVehicles: z.int(), past: z.int() })
          .describe("How many match. Each list stops at 30"),
      }),
    ),
  inspect: route("inspect", "GET /desk/inspection", "All that a host says of a character")
    .input(onHost)
    .output(inspectionSchema),
  ofVehicle: route("inspect", "GET /vehicles/{id}/occupancy", "Who is in a vehicle, on each host that has it")
    .input(byId)
    .output(z.object({ items: z.array(vehiclePresenceSchema) })),
  ofCharacter: route("inspect", "GET /characters/{id}/occupancy", "Where a character is, on each host that has them")
    .input(byId)
    .output(z.object({ items: z.array(presenceSchema) })),
  affected: route("inspect", "POST /desk/affected", "List who is in a seat that a change would close to them")
    .meta({ allowsReadOnlyToken: true })
    .input(endingAccessSchema)
    .output(z.object({ items: z.array(seatedSchema) })),
  scenario: route("inspect", "GET /desk/scenario", "Turn a character's present moment into a sandbox scenario")
    .input(onHost)
    .output(
      z.object({
        scenario: z.custom<Scenario>(),
        notes: z.array(z.string()).describe("What the report could not tell"),
      }),
    ),
  rescue: route("rescue", "POST /desk/rescues", "Have a host rescue a character, or free a seat")
    .input(rescueOrderSchema)
    .output(rescueSchema.extend({ joined: z.boolean().describe("It was under way already, and no second was sent") })),
  getRescue: route("inspect", "GET /desk/rescues/{id}", "Follow a rescue").input(byId).output(rescueSchema),
  history: route(
    "inspect",
    "GET /desk/history",
    "A character's latest findings, calls, rescues and notes, newest first",
  )
    .input(byCharacter)
    .output(
      z.object({
        character: playerSchema,
        findings: z.array(pastFindingSchema),
        calls: z.array(callSchema),
        rescues: z.array(rescueSchema),
        notes: z.array(noteSchema),
      }),
    ),
  addNote: route("rescue", "POST /desk/notes", "Add a staff note about a character")
    .input(
      byCharacter.extend({
        text: z.string().trim().min(1, "Write a note.").max(2000, "Use at most 2,000 characters."),
        scenarioId: idSchema.optional(),
      }),
    )
    .output(receiptSchema),
  counts: route("use", "GET /desk/counts", "Count the findings that are kept, by model and cause")
    .input(byModel)
    .output(z.object({ items: z.array(findingCountSchema) })),
  statistics: route("inspect", "GET /desk/statistics", "How many got stuck and for how long, by day and by cause")
    .input(statisticsQuerySchema)
    .output(statisticsSchema),
  drift: route("use", "GET /desk/drift", "Offsets in use on the hosts that differ from the published ones")
    .input(byModel)
    .output(z.object({ items: z.array(driftSchema) })),
};
