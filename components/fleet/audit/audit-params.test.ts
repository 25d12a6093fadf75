import { createLoader } from "nuqs/server";
import { expect, test } from "vitest";
import { AUDIT_PARAMS, auditFilter } from "./audit-params";

test("a period that ends at 16:25 takes in all of that minute", () => {
  const params = createLoader(AUDIT_PARAMS)("?from=2031-05-23T16:25:00.000Z&to=2031-05-23T16:25:00.000Z");
  expect(auditFilter(params)).toMatchObject({ from: "2031-05-23T16:25:00.000Z", to: "2031-05-23T16:25:59.999Z" });
});
