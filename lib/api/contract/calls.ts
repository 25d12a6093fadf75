// Players' calls for help, as staff see them. They arrive in reports.
import * as z from "zod";
import { CALL_STATUSES } from "@/lib/protocol/calls";
import { byId, reasonSchema, receiptSchema, route } from "./base";
import { hostRefSchema } from "./hosts";

export const callSchema = z.object({
  id: z.string(),
  host: hostRefSchema,
  characterId: z.string(),
  text: z.string().describe("The player's words"),
  status: z.enum(CALL_STATUSES),
  calledAt: z.string(),
  endedAt: z.string().nullable(),
  closedBy: z.string().nullable(),
});
export type Call = z.infer<typeof callSchema>;

export const calls = {
  see: route("rescue", "POST /desk/calls/{id}/see", "Let the player know that staff have seen their call")
    .input(byId)
    .output(callSchema),
  close: route("rescue", "POST /desk/calls/{id}/close", "Close a call for help without a rescue")
    .input(byId.extend({ reason: reasonSchema.optional().describe("For the audit log. The player is not shown it") }))
    .output(receiptSchema),
};
