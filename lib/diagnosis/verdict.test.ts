import { expect, test } from "vitest";
import { occupantsOf } from "@/lib/protocol/occupants";
import { FINDING_CODES } from "./findings";
import { whyNoRule } from "./rules";
import { trackStandstill } from "./standstill";
import { adaDriving, adaOnFoot } from "./testing";
import { decide, seatToFree } from "./verdict";

const ada = (report) => occupantsOf(report).get("ada");

/** Ten seconds into a finding, under a rule that waits five. */
function verdict(code, report, more = {}) {
  const finding = { who: "ada", code, vehicle: "car", seat: "Driver", cause: null, since: 0 };
  const situation = { finding, occupant: ada(report), attempts: [], calls: [], reportedAt: 10_000, ...more };
  return decide({ code, mode: "after", seconds: 5 }, situation);
}

test.each(FINDING_CODES.filter(whyNoRule))("a stored rule for %s would still move nobody", (code) => {
  expect(verdict(code, adaDriving(), { calls: [0] })).toBe("wait");
});

test("only the time counts in which a vehicle stands still", () => {
  const stoppedAt = (time) => ({ standstill: trackStandstill(undefined, ada(adaDriving()), 0, time) });
  expect(verdict("off-seat", adaDriving(), stoppedAt(5000))).toBe("send");
  expect(verdict("off-seat", adaDriving(), stoppedAt(6000))).toBe("wait");
});

test("a refused exit that is old when first seen may have been anywhere", () => {
  const trapped = adaDriving({ exitRefusal: { reason: "blocked", at: 10 } });
  const seenAfter = (seconds) => ({ standstill: trackStandstill(undefined, ada(trapped), seconds, 0) });
  expect(verdict("exit-blocked", trapped, seenAfter(2))).toBe("send");
  expect(verdict("exit-blocked", trapped, seenAfter(90))).toBe("wait");
});

test("the seat that someone sits in is never freed", () => {
  const sitting = (seat) => adaDriving({ pawn: { position: [0, 0, 0], parent: "car", seat } }, { passenger: "ada" });
  expect(seatToFree({ code: "both-seats", vehicle: "car" }, ada(sitting("Passenger"))).seat).toBe("Driver");
  expect(verdict("both-seats", sitting("Passenger"))).toBe("send");
  expect(verdict("both-seats", sitting(undefined))).toBe("wait");
});

test("the dead are moved only by the rule that is about them", () => {
  expect(verdict("unsafe-position", adaOnFoot({ condition: "dead" }))).toBe("wait");
  expect(verdict("incapacitated-occupant", adaDriving({ condition: "dead" }))).toBe("send");
});

test("a rule leaves a finding to the staff who have taken it up, and blames itself for nothing", () => {
  const attempts = [{ seat: null, sentAt: 2000, isOpen: false, isByRule: false }];
  expect(verdict("unsafe-position", adaOnFoot(), { attempts })).toBe("wait");
});
