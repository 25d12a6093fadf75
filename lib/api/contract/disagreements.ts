import * as z from "zod";
import { pageOf, paging, reasonSchema, receiptSchema, route, rowNumberSchema } from "./base";
import { confirming, previewPaging, previewSchema } from "./previews";
import { granteeSchema, namedSchema, vehicleRefSchema } from "./refs";

const sideSchema = z.object({
  owner: granteeSchema.nullable().describe("Where it is about the owner. One that the fleet lacks is named by its id"),
  plate: z.string().nullable().describe("Where it is about the plate"),
});

const disagreementSchema = z.object({
  id: z.int().describe("It gets another when either side moves, and the old one is answered 409"),
  kind: z.enum(["owner", "plate", "removed"]).describe("`removed` is a removed vehicle that is still in play"),
  vehicle: vehicleRefSchema,
  game: sideSchema,
  motorpool: sideSchema,
  hosts: z.array(namedSchema).describe("The game servers that say so"),
  since: z.string(),
});
export type Disagreement = z.infer<typeof disagreementSchema>;

const one = z.object({ id: rowNumberSchema });
const settling = one.extend({ reason: reasonSchema.optional() });

export const disagreements = {
  list: route("inspect", "GET /disagreements", "List where the game and Motorpool disagree")
    .input(
      z.object({ ...paging, kept: z.boolean().default(false).describe("List those where Motorpool's side was kept") }),
    )
    .output(pageOf(disagreementSchema)),
  previewAccept: route("administer", "GET /disagreements/{id}/accept", "Preview taking the game's side")
    .input(one.extend(previewPaging))
    .output(previewSchema),
  accept: route("administer", "POST /disagreements/{id}/accept", "Take the game's side")
    .input(settling.extend(confirming))
    .output(receiptSchema),
  keep: route("administer", "POST /disagreements/{id}/keep", "Keep Motorpool's side, and raise this claim no more")
    .input(settling)
    .output(receiptSchema),
};
