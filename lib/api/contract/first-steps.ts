import * as z from "zod";
import { route } from "./base";

const firstStepsSchema = z.object({
  project: z.boolean().describe("A model has come from a prefab of the game's project"),
  library: z.boolean().describe("A game server that is not simulated has fetched the fleet, or reported"),
  report: z.boolean().describe("A game server that is not simulated has reported"),
  alert: z.boolean().describe("A webhook has taken a message"),
  hidden: z.boolean().describe("An admin has put the steps away"),
});
export type FirstSteps = z.infer<typeof firstStepsSchema>;

export const firstSteps = {
  get: route("administer", "GET /first-steps", "Which steps from the demo to a real game are done").output(
    firstStepsSchema,
  ),
  setHidden: route("administer", "PUT /first-steps/hidden", "Put the first steps away, or bring them back")
    .input(z.object({ hidden: z.boolean() }))
    .output(firstStepsSchema),
};
