import { afterEach, expect, test, vi } from "vitest";
import { hashRecoveryCode, newRecoveryCodes, stepOf } from "./codes";

/** RFC 6238's key, "12345678901234567890", whose code at 1,111,111,109 s ends in 081804. */
const KEY = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";
const STEP = 0x23523ec;

afterEach(() => vi.useRealTimers());

test.each([
  [-60, null],
  [-30, STEP],
  [0, STEP],
  [30, STEP],
  [60, null],
])("a code read by a clock that is %i s ahead is for step %s", (seconds, step) => {
  vi.setSystemTime((1_111_111_109 + seconds) * 1000);
  expect(stepOf(KEY, "081804")).toBe(step);
});

test("codes may be typed as people type them", () => {
  vi.setSystemTime(1_111_111_109_000);
  expect(["081 804", "０８１８０４", "08180é", "81804"].map((code) => stepOf(KEY, code))).toEqual([
    STEP,
    STEP,
    null,
    null,
  ]);
  const { recoveryCodes, recoveryHashes } = newRecoveryCodes();
  expect(recoveryCodes.map((code) => hashRecoveryCode(code.toUpperCase().replaceAll("-", " – ")))).toEqual(
    recoveryHashes,
  );
});
