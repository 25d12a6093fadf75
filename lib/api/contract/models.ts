import * as z from "zod";
import { MODEL_LIMITS } from "@/lib/formats/model/limits";
import { appearanceSchema } from "@/lib/layout/schemas";
import { offsetOverridesSchema, offsetsSchema } from "@/lib/vehicle/schemas";
import { VERDICTS } from "@/lib/layout/verdict";
import {
  byId,
  directionSchema,
  line,
  nameSchema,
  pageOf,
  paging,
  reasonSchema,
  receiptSchema,
  route,
  rowNumberSchema,
  searchSchema,
  streamSchema,
} from "./base";
import { confirming } from "./previews";
import { archivable, editing } from "./refs";

/** All that a revision pins: the three offsets, and the shape, calibration and body that they were checked against. */
export const layoutSchema = z.object({ appearance: appearanceSchema, offsets: offsetsSchema });
export type Layout = z.infer<typeof layoutSchema>;

const baseRevision = z
  .int32()
  .min(0)
  .describe("The number of the published revision that this work started from; 0 if there was none");

const verdictSchema = z.enum(VERDICTS).describe("The worst verdict of the layout's checks");

export const draftSchema = z.object({
  layout: layoutSchema,
  baseRevision,
  verdict: verdictSchema.nullable().default(null).describe("As its author's page found it; publishing checks again"),
});
export type Draft = z.infer<typeof draftSchema>;

const expectedDraft = draftSchema
  .nullable()
  .optional()
  .describe("The draft that the caller last saw, or null for none. If it is now another, the answer is 409");

export const revisionSchema = z.object({
  number: z.int(),
  note: z.string(),
  author: z.string(),
  createdAt: z.string(),
  verdict: verdictSchema,
  problems: z.array(z.string()).describe("What each check that did not pass said, worst first"),
});
export type Revision = z.infer<typeof revisionSchema>;

const prefabSchema = z.object({
  path: line(500).min(1).describe("As the engine names it: in lower case, from the project's Assets folder"),
  offsets: offsetOverridesSchema.describe("What it set when it was last seen"),
  appearance: appearanceSchema.nullable().describe("The vehicle that it last built, if that was measured"),
});
export type SeenPrefab = z.infer<typeof prefabSchema>;

export const modelSchema = z.object({
  id: z.string(),
  name: z.string(),
  published: revisionSchema.nullable(),
  unpublishedVerdict: verdictSchema.nullable().describe("Of the caller's draft, or else of the starting layout"),
  thumbnailUrl: z.string().nullable(),
  vehicleCount: z.int(),
  prefabPath: z.string().nullable().describe("Its prefab in the game's project"),
  prefabDiffers: z
    .boolean()
    .describe("Whether the prefab, when it was last seen, had other offsets than the published"),
  hasDraft: z.boolean().describe("Whether the caller has a draft of it"),
  ...archivable,
});
export type Model = z.infer<typeof modelSchema>;

export const modelDetailSchema = modelSchema.extend({
  layout: layoutSchema.nullable().describe("The published layout"),
  startingLayout: layoutSchema.nullable().describe("What the model was added with, until it is first published"),
  draft: draftSchema.nullable().describe("The caller's own draft"),
  prefab: prefabSchema.nullable(),
});
export type ModelDetail = z.infer<typeof modelDetailSchema>;

const overridingSchema = z.object({ id: z.string(), plate: z.string().nullable(), overrides: offsetOverridesSchema });

const publicationPreviewSchema = revisionSchema.pick({ verdict: true, problems: true }).extend({
  baseRevision: z.int().describe("The number of the published revision; 0 if there is none"),
  isPublished: z.boolean().describe("Whether this is the published layout already, so that no revision would be made"),
  vehicleCount: z.int(),
  failingVehicles: z
    .array(overridingSchema.extend({ problems: z.array(z.string()) }))
    .describe("Those whose overrides would fail a check that they pass now, or fail it by more"),
  fingerprint: z.string(),
});
export type PublicationPreview = z.infer<typeof publicationPreviewSchema>;

const publication = byId.extend({
  baseRevision: baseRevision.describe("The publication is refused if the published revision is now another"),
  note: reasonSchema.default(""),
  acknowledgeFailures: z
    .boolean()
    .default(false)
    .describe("Needed to publish a layout that fails a check, or makes a vehicle's overrides fail one"),
  ...confirming,
});

export const models = {
  list: route("use", "GET /models", "List vehicle models")
    .input(
      z.object({
        search: searchSchema.optional(),
        status: z
          .enum([...VERDICTS, "unpublished", "removed"])
          .optional()
          .describe("A verdict is that of the published layout"),
        direction: directionSchema.default("asc"),
        ...paging,
      }),
    )
    .output(pageOf(modelSchema)),
  get: route("use", "GET /models/{id}", "Read a model").input(byId).output(modelDetailSchema),
  create: route("design", "POST /models", "Add a model")
    .input(
      z.object({
        name: nameSchema,
        startingLayout: layoutSchema.optional().describe("Where drafts of it start"),
        prefab: prefabSchema.optional(),
      }),
    )
    .output(modelDetailSchema),
  update: route("design", "PATCH /models/{id}", "Rename a model")
    .input(byId.extend({ name: nameSchema, ...editing }))
    .output(modelDetailSchema),
  remove: route("design", "DELETE /models/{id}", "Remove a model that no vehicle uses")
    .input(byId.extend({ reason: reasonSchema.optional() }))
    .output(receiptSchema),
  restore: route("design", "POST /models/{id}/restore", "Bring back a removed model").input(byId).output(receiptSchema),
  setPrefab: route("design", "PUT /models/{id}/prefab", "Link a model to its prefab, and note what that holds")
    .input(
      byId.extend({
        ...prefabSchema.partial({ appearance: true }).shape,
        startingLayout: layoutSchema.optional().describe("Replaces that of a model that is not published yet"),
      }),
    )
    .output(modelDetailSchema),
  unlinkPrefab: route("design", "DELETE /models/{id}/prefab", "Unlink a model from its prefab")
    .input(byId)
    .output(receiptSchema),
  thumbnail: route("use", "GET /models/{id}/thumbnail", "Download a model's picture as PNG")
    .route({ outputStructure: "detailed" })
    .input(byId.extend({ version: line(64).optional().describe("As in thumbnailUrl, which may be cached for good") }))
    .output(streamSchema),
  overrides: route("use", "GET /models/{id}/overrides", "List a model's vehicles that override an offset")
    .input(byId.extend(paging))
    .output(pageOf(overridingSchema)),

  saveDraft: route("design", "PUT /models/{id}/draft", "Save the caller's draft of a layout")
    .input(byId.extend({ ...draftSchema.shape, expectedDraft }))
    .output(z.void()),
  discardDraft: route("design", "DELETE /models/{id}/draft", "Discard the caller's draft")
    .input(byId.extend({ expectedDraft }))
    .output(z.void()),

  revisions: route("use", "GET /models/{id}/revisions", "List a model's revisions, newest first")
    .input(byId.extend(paging))
    .output(pageOf(revisionSchema)),
  revision: route("use", "GET /models/{id}/revisions/{number}", "Read a revision with its layout")
    .input(byId.extend({ number: rowNumberSchema }))
    .output(revisionSchema.extend({ layout: layoutSchema })),
  previewPublish: route("design", "POST /models/{id}/revisions/preview", "See what publishing a layout would do")
    .meta({ allowsReadOnlyToken: true })
    .input(byId.extend({ layout: layoutSchema }))
    .output(publicationPreviewSchema),
  publish: route("design", "POST /models/{id}/revisions", "Check a layout and publish it as the next revision")
    .input(publication.extend({ layout: layoutSchema }))
    .output(modelDetailSchema),
  restoreRevision: route("design", "POST /models/{id}/revisions/{number}/restore", "Publish an earlier revision again")
    .input(publication.extend({ number: rowNumberSchema }))
    .output(modelDetailSchema),

  uploadShape: route("design", "POST /shapes", "Store a shape, as `motorpool model convert` writes it")
    .meta({ maxBodyBytes: MODEL_LIMITS.bytes })
    .input(z.file("Send the shape's GLB as the request's body."))
    .output(z.object({ id: z.string().describe("The SHA-256 of its bytes") })),
  shape: route("use", "GET /shapes/{id}", "Download a shape as GLB")
    .route({ outputStructure: "detailed" })
    .input(byId)
    .output(streamSchema),
};
