import { expect, test } from "vitest";
import { afterReport, afterSilence, assumptionOf, sameAssumption } from "./commands";
import { occupantsOf } from "./occupants";
import { adaAsGhost, adaDriving, adaOnFoot } from "@/lib/diagnosis/testing";

const ada = (report) => occupantsOf(report).get("ada");
const sent = {
  id: "c1",
  kind: "rescue",
  character: "ada",
  seat: null,
  assumes: assumptionOf("boot", ada(adaDriving())),
  expiresAt: 60_000,
  status: "sent",
  detail: null,
  acknowledgedAt: null,
  acknowledgedIn: null,
};
const seen = (report, sequence, acknowledgement) => ({
  bootId: "boot",
  sequence,
  occupant: ada(report),
  acknowledgement,
});
const acknowledged = afterReport(sent, seen(adaOnFoot(), 5, { id: "c1", outcome: "done" }), 1000);

test("a command waits for its acknowledgement, whatever the reports show", () => {
  expect(afterReport(sent, seen(adaOnFoot(), 5), 1000)).toBeNull();
});

test("only a report later than the acknowledgement confirms it", () => {
  expect(acknowledged.status).toBe("acknowledged");
  expect(afterReport(acknowledged, seen(adaOnFoot(), 5), 1000)).toBeNull();
  expect(afterReport(acknowledged, seen(adaOnFoot(), 6), 1500).status).toBe("confirmed");
});

test.each([
  [adaAsGhost(), "still hold the seat"],
  [adaDriving({}, { driver: null }), "still attached"],
  [adaOnFoot({ pawn: null }), "still control nothing"],
  [adaOnFoot({ isInVehicle: true }), "IsInVehicle is still set"],
  [adaOnFoot({ footing: "overlapping" }), "still stuck in the map"],
])("a rescue that the reports belie fails after ten seconds: %#", (report, why) => {
  expect(afterReport(acknowledged, seen(report, 6), 11_000)).toBeNull();
  expect(afterReport(acknowledged, seen(report, 7), 11_001)).toMatchObject({
    status: "failed",
    detail: expect.stringContaining(why),
  });
});

test("freeing a seat is confirmed by that seat alone", () => {
  const freeing = { ...acknowledged, kind: "free-seat", seat: { vehicle: "car", seat: "Passenger" } };
  expect(afterReport(freeing, seen(adaDriving({}, { passenger: "ada" }), 6), 1500)).toBeNull();
  expect(afterReport(freeing, seen(adaDriving(), 6), 1500).status).toBe("confirmed");
});

test("a refusal or a restart fails it, with the reason", () => {
  const refusal = { id: "c1", outcome: "refused", detail: "She has moved." };
  expect(afterReport(sent, seen(adaDriving(), 5, refusal), 0).detail).toBe("The game server refused. She has moved.");
  expect(afterReport(sent, { ...seen(adaOnFoot(), 0), bootId: "next" }, 0).detail).toMatch(/restarted/);
});

test("silence expires a sent command and fails an acknowledged one", () => {
  expect(afterSilence(sent, 61_000)).toBeNull();
  expect(afterSilence(sent, 64_000).status).toBe("expired");
  expect(afterSilence(acknowledged, 60_000)).toBeNull();
  expect(afterSilence(acknowledged, 64_000).status).toBe("failed");
});

test("an assumption holds only for the same boot, seats and attachment", () => {
  const holdsIn = (bootId, report) => sameAssumption(sent.assumes, assumptionOf(bootId, ada(report)));
  expect(holdsIn("boot", adaDriving({}, { position: [500, 0, 0] }))).toBe(true);
  expect(holdsIn("next", adaDriving())).toBe(false);
  expect(holdsIn("boot", adaDriving({}, { driver: "bo", passenger: "ada" }))).toBe(false);
  expect(holdsIn("boot", adaAsGhost())).toBe(false);
});
