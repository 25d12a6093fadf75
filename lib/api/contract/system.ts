import * as z from "zod";
import { line, receiptSchema, route, searchSchema, streamSchema } from "./base";
import { confirming, previewPaging, previewSchema } from "./previews";

const overviewSchema = z.object({
  vehicles: z.int(),
  characters: z.int(),
  groups: z.int(),
  unownedVehicles: z.int(),
  unsortedVehicles: z.int(),
  impoundedVehicles: z.int(),
  grantsEndingSoon: z.int(),
  modelsWithoutLayout: z.int(),
  disagreements: z.int().describe("Between the game and Motorpool"),
});
export type Overview = z.infer<typeof overviewSchema>;

const hitSchema = z.object({
  type: z.enum(["vehicle", "character", "group", "model", "scenario", "staff", "host"]),
  id: z.string(),
  title: z.string(),
  detail: z.string(),
  removed: z.boolean().optional().describe("True for one that has been removed; those come last"),
});
export type SearchHit = z.infer<typeof hitSchema>;

export const system = {
  health: route("public", "GET /health", "Whether the database answers and has room; 503 if not").output(
    z.object({ status: z.literal("ok"), database: z.enum(["embedded", "postgresql"]), version: z.string() }),
  ),
  openapi: route("public", "GET /openapi.json", "This document").output(z.record(z.string(), z.unknown())),
  events: route("use", "GET /events", "Server-sent events, each a JSON object with a topic and its data")
    .route({ outputStructure: "detailed" })
    .input(z.object({ topics: line(200).optional().describe("Separated by commas; all if left out") }))
    .output(streamSchema),
  overview: route("use", "GET /overview", "Counts, and what needs attention").output(overviewSchema),
  search: route("use", "GET /search", "Find anything by plate, name, id or Steam ID")
    .input(z.object({ search: searchSchema }))
    .output(z.object({ items: z.array(hitSchema) })),
};

export const demo = {
  status: route("use", "GET /demo", "Whether demo data is present").output(z.object({ present: z.boolean() })),
  add: route("administer", "POST /demo", "Add the demo fleet").output(receiptSchema),
  previewRemove: route("administer", "GET /demo/remove", "Preview what goes with the demo, and what stays")
    .input(z.object(previewPaging))
    .output(previewSchema),
  remove: route("administer", "DELETE /demo", "Remove the demo data that staff have not made their own")
    .input(z.object(confirming).optional())
    .output(receiptSchema),
};
