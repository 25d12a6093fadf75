import { expect, test } from "vitest";
import { decide } from "./decide";
import { describeDecision } from "./sentences";

const police = { id: "police", name: "Police" };
const grant = (level, more) => ({
  ...{ id: 1, level, from: 10, to: null, expiresAt: null, group: null },
  ...{ givenBy: "Avery", reason: "", ending: null, endedBy: null, ...more },
});

function explain(facts, level, at = 50) {
  const decision = decide({ ownerships: [], grants: [], memberships: [], ...facts }, level, at);
  return describeDecision(decision, level, {
    character: "Ada",
    vehicle: "Taxi 12",
    past: false,
    time: (at) => `day ${at}`,
  });
}

test.each([
  ["nothing", {}, "Ada cannot drive Taxi 12. They do not own it and have no grant."],
  ["ownership", { ownerships: [{ from: 5, to: null }] }, "Ada can drive Taxi 12. They have owned it since day 5."],
  ["a sale", { ownerships: [{ from: 5, to: 20 }] }, "Ada cannot drive Taxi 12. They owned it until day 20."],
  ["too low a grant", { grants: [grant("Use")] }, "Ada can use Taxi 12 but not drive it. Their Use grant is too low."],
  [
    "a lasting grant beside one that ran out",
    { grants: [grant("Passenger"), grant("Drive", { expiresAt: 30 })] },
    "Ada can ride in Taxi 12 but not drive it. Their Drive grant ended on day 30.",
  ],
  [
    "a revocation",
    { grants: [grant("Drive", { to: 30, ending: "revoked", endedBy: "Sam" })] },
    "Ada cannot drive Taxi 12. Their Drive grant was revoked by Sam on day 30.",
  ],
  [
    "a group",
    { grants: [grant("Drive", { group: police })], memberships: [{ groupId: "police", from: 20, to: null }] },
    "Ada can drive Taxi 12. They are in Police, which has a Drive grant from Avery, with no end.",
  ],
  [
    "a group that was left",
    { grants: [grant("Drive", { group: police })], memberships: [{ groupId: "police", from: 20, to: 40 }] },
    "Ada cannot drive Taxi 12. They left Police on day 40, and so lost its Drive grant.",
  ],
])("%s decides, and the sentence says so", (_, facts, sentence) => {
  expect(explain(facts, "Drive")).toBe(sentence);
});

test("a grant holds from its start up to, but not at, its end", () => {
  const facts = { ownerships: [], memberships: [], grants: [grant("Drive", { expiresAt: 30 })] };
  expect([9, 10, 29, 30].map((at) => decide(facts, "Use", at).allowed)).toEqual([false, true, true, false]);
});
