import * as z from "zod";
import {
  byId,
  directionSchema,
  idSchema,
  nameSchema,
  pageOf,
  paging,
  reasonSchema,
  receiptSchema,
  route,
  searchSchema,
} from "./base";
import { changeOfOne, confirming, previewOfOne, previewPaging, previewSchema } from "./previews";
import { archivable, editing, namedSchema } from "./refs";

export const groupSchema = namedSchema.extend({
  memberCount: z.int(),
  grantCount: z.int(),
  vehiclesOwned: z.int(),
  ...archivable,
});
export type Group = z.infer<typeof groupSchema>;

const members = byId.extend({ characterIds: z.array(idSchema).min(1).max(5000), reason: reasonSchema.optional() });

export const groups = {
  list: route("use", "GET /groups", "List groups")
    .input(
      z.object({
        search: searchSchema.optional(),
        removed: z.boolean().optional(),
        direction: directionSchema.default("asc"),
        ...paging,
      }),
    )
    .output(pageOf(groupSchema)),
  get: route("use", "GET /groups/{id}", "Read a group; its members are at /characters?groupId=")
    .input(byId)
    .output(groupSchema),
  create: route("administer", "POST /groups", "Add a group")
    .input(z.object({ name: nameSchema }))
    .output(groupSchema),
  update: route("administer", "PATCH /groups/{id}", "Rename a group")
    .input(byId.extend({ name: nameSchema, ...editing }))
    .output(groupSchema),
  previewRemove: route("administer", "GET /groups/{id}/remove", "Preview a group's removal")
    .input(previewOfOne)
    .output(previewSchema),
  remove: route("administer", "DELETE /groups/{id}", "Remove a group, ending its ownerships, grants and memberships")
    .input(changeOfOne)
    .output(receiptSchema),
  previewRestore: route("administer", "GET /groups/{id}/restore", "Preview what comes back with a group")
    .input(previewOfOne)
    .output(previewSchema),
  restore: route("administer", "POST /groups/{id}/restore", "Bring back a removed group")
    .input(byId.extend(confirming))
    .output(receiptSchema),
  addMembers: route("administer", "POST /groups/{id}/members", "Add members").input(members).output(receiptSchema),
  previewRemoveMembers: route("administer", "POST /groups/{id}/members/preview-remove", "Preview removing members")
    .meta({ allowsReadOnlyToken: true })
    .input(members.extend(previewPaging))
    .output(previewSchema),
  removeMembers: route("administer", "DELETE /groups/{id}/members", "Remove members")
    .input(members.extend(confirming))
    .output(receiptSchema),
};
