import { expect, test } from "vitest";
import { addressAfterSignIn, signInPath } from "./sign-in-path";

const ORIGIN = "https://motorpool.test";

test("signing in leads back to the page that asked for it", () => {
  const next = new URL(signInPath("/vehicles?search=a%26b&status=owned"), ORIGIN).searchParams.get("next");
  expect(addressAfterSignIn(next, ORIGIN)).toBe(`${ORIGIN}/vehicles?search=a%26b&status=owned`);
});

test.each([
  null,
  "//other.test",
  "/\\other.test",
  "https://other.test/",
  "javascript:void 0",
  "https://",
  `blob:${ORIGIN}/1`,
])("%j leads to the overview", (next) => {
  expect(addressAfterSignIn(next, ORIGIN)).toBe(`${ORIGIN}/`);
});
