import * as z from "zod";
import { statePageSchema } from "@/lib/protocol/state";
import { route } from "./base";

export const hostState = route("host", "GET /host/state", "Fetch vehicles, groups and members, and then their changes")
  .meta({ allowsReadOnlyKey: true })
  .input(
    z.object({
      cursor: z.string().max(4000).optional().describe("From the answer before; leave out to start"),
      limit: z.int().min(1).max(500).default(200).describe("Of vehicles, of groups and of members, each"),
    }),
  )
  .output(statePageSchema);
