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
import { archivable, namedSchema } from "./refs";

export const groupSchema = namedSchema.extend({ memberCount: z.int(), grantCount: z.int(), ...archivable });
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
    .input(byId.extend({ name: nameSchema }))
    .output(groupSchema),
  remove: route("administer", "DELETE /groups/{id}", "Remove a group, ending its grants and memberships")
    .input(byId.extend({ reason: reasonSchema.optional() }))
    .output(receiptSchema),
  restore: route("administer", "POST /groups/{id}/restore", "Bring back a removed group")
    .input(byId)
    .output(receiptSchema),
  addMembers: route("administer", "POST /groups/{id}/members", "Add members").input(members).output(receiptSchema),
  removeMembers: route("administer", "DELETE /groups/{id}/members", "Remove members")
    .input(members)
    .output(receiptSchema),
};
