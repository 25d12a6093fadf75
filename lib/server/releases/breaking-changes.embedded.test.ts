import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openApiDocument } from "@/lib/server/http/openapi";
import { breakingChanges } from "./breaking-changes";
import { releaseFile, releases } from "./files";

const current = JSON.parse(JSON.stringify(await openApiDocument()));

test.each(releases())("the API still does all that it did in %s", (version) => {
  expect(breakingChanges(JSON.parse(readFileSync(releaseFile(version, "openapi.json"), "utf8")), current)).toEqual([]);
});

const json = "application/json";
const asked = ({ paths }) => paths["/characters"].post.requestBody.content[json].schema;
const answered = ({ paths }) => paths["/characters"].post.responses[200].content[json].schema;
const sortOf = ({ paths }) => paths["/characters"].get.parameters.find(({ name }) => name === "sort").schema;

function breaksAfter(edit) {
  const edited = structuredClone(current);
  edit(edited);
  return breakingChanges(current, edited).join("\n");
}

test.each([
  ["POST /characters is gone", ({ paths }) => delete paths["/characters"].post],
  ["lets fewer callers in", ({ paths }) => paths["/characters"].get.security.pop()],
  ["parameters.sort changed its values", (document) => sortOf(document).enum.pop()],
  ["parameters.sort changed its default", (document) => (sortOf(document).default = "added")],
  ["request.steamId is now required", (document) => asked(document).required.push("steamId")],
  ["request.steamId changed its type", (document) => (asked(document).properties.steamId = { type: "string" })],
  ["request.name changed its maxLength", (document) => asked(document).properties.name.maxLength--],
  ["response.name is gone", (document) => delete answered(document).properties.name],
  ["response.id may be missing", (document) => answered(document).required.shift()],
  ["response.name changed its type", (document) => (answered(document).properties.name = { type: "integer" })],
])("the check notices that %s", (message, edit) => {
  expect(breaksAfter(edit)).toContain(message);
});

test("additions break nothing", () => {
  const breaks = breaksAfter((document) => {
    sortOf(document).enum.push("steamId");
    asked(document).properties.nickname = answered(document).properties.nickname = { type: "string" };
    answered(document).required.push("nickname");
  });
  expect(breaks).toBe("");
});

const memberOf = ({ paths }) =>
  paths["/staff"].get.responses[200].content[json].schema.properties.items.items.properties;

test("a list of codes in an answer may grow, and the document says so", () => {
  expect(breaksAfter((document) => memberOf(document).status.enum.push("suspended"))).toBe("");
  expect(current.info.description).toMatch(/codes.*may grow/);
});

test("a code in an answer may not be renamed", () => {
  expect(breaksAfter((document) => (memberOf(document).status.enum[0] = "renamed"))).toContain(
    "status changed its values",
  );
});

test("a request may not lose a code, or gain a list where it took any text", () => {
  const invitation = ({ paths }) => paths["/staff"].post.requestBody.content[json].schema.properties;
  expect(breaksAfter((document) => invitation(document).roles.items.enum.pop())).toContain(
    "request.roles.[] changed its values",
  );
  expect(breaksAfter((document) => (invitation(document).name.enum = ["Ada"]))).toContain(
    "request.name changed its values",
  );
});
