import * as z from "zod";
import { SEATS } from "@/lib/vehicle/seats";
import { COMMAND_KINDS } from "./commands";
import { REPORT_LIMITS } from "./limits";
import { reportedIdSchema } from "./report-schema";

export const heldSeatSchema = z.object({ vehicle: reportedIdSchema, seat: z.enum(SEATS) });

export const assumptionSchema = z.object({
  bootId: reportedIdSchema,
  seats: z.array(heldSeatSchema).max(2 * REPORT_LIMITS.vehicles),
  attachedTo: reportedIdSchema.nullable(),
});

export const deliveredCommandSchema = z.object({
  id: z.string(),
  kind: z.enum(COMMAND_KINDS),
  character: z.string(),
  seat: heldSeatSchema.nullable().describe("The seat that free-seat frees"),
  assumes: assumptionSchema.describe("Refuse the command unless all of this still holds"),
  expiresIn: z.number().describe("Seconds, from when the report was sent"),
});
export type DeliveredCommand = z.infer<typeof deliveredCommandSchema>;
