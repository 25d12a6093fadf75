import { expect, test } from "vitest";
import { readSchema, schemaDrift } from "./drift";

test("the migrations make the schema", async () => {
  expect(await schemaDrift()).toBeNull();
});

test("a field without a migration is drift", async () => {
  const edited = readSchema().map(({ path, content }) => ({
    path,
    content: content.replace("model Group {", "model Group {\n  motto String?"),
  }));
  expect(await schemaDrift(edited)).toContain('ADD COLUMN     "motto"');
});
