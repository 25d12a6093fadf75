import { expect, test } from "vitest";
import { assumptionOf, sameAssumption } from "@/lib/protocol/commands";
import { occupantsOf } from "@/lib/protocol/occupants";
import { afterCutOff, afterReport, afterSilence } from "./command-progress";
import { diagnose } from "./diagnose";
import { adaAsGhost, adaDriving, adaOnFoot } from "./testing";

const NOBODY = { vehicles: [], characters: [] };
const DONE = { id: "c1", outcome: "done" };
const ada = (report) => occupantsOf(report).get("ada");
const findingsIn = (report) => diagnose(report, { mayEnter: () => true }).findings.map(({ code }) => code);
const adaAt = (position, more) => adaOnFoot({ pawn: { position, parent: null }, ...more });
const sentOn = (report) => ({
  id: "c1",
  kind: "rescue",
  character: "ada",
  seat: null,
  assumes: assumptionOf("boot", ada(report)),
  baseline: { character: ada(report).character, findings: findingsIn(report) },
  expiresAt: 60_000,
  status: "sent",
  detail: null,
  acknowledgedAt: null,
  acknowledgedIn: null,
});
const sent = sentOn(adaDriving());
const seen = (report, sequence, acknowledgement) => ({
  bootId: "boot",
  sequence,
  occupant: ada(report),
  findings: findingsIn(report),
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

/** The host says that it is done, and reports `after` from then on. */
function outcomeOf(before, after) {
  const answered = afterReport(sentOn(before), seen(after, 5, DONE), 1000);
  return afterReport(answered, seen(after, 6), 1500) ?? afterReport(answered, seen(after, 7), 11_001);
}

const frozen = adaOnFoot({ state: "Entering", stateSince: 50 });
const walledIn = adaAt([0, 0, 0], { footing: "overlapping" });
const leastAt = (position) => adaAt(position, { state: undefined, input: undefined, footing: undefined });

test.each([
  ["still stuck getting in", frozen, frozen, "failed"],
  ["on foot and never moved", leastAt([0, 0, 0]), leastAt([0, 0, 0]), "unconfirmed"],
  ["stayed stuck and quit", walledIn, NOBODY, "left"],
  ["quit in the seat", adaDriving(), adaAsGhost(), "left"],
  ["listed as disconnected", walledIn, adaOnFoot({ connected: false, pawn: null }), "left"],
  ["shaking in a wall", leastAt([0, 0, 0]), leastAt([3, 2, 1]), "unconfirmed"],
  ["falling on", leastAt([0, 0, -100]), leastAt([40, 0, -900]), "unconfirmed"],
  ["footing no longer reported", walledIn, leastAt([0, 0, 0]), "unconfirmed"],
  ["states no longer reported", frozen, adaOnFoot({ state: undefined }), "unconfirmed"],
  ["moved, and frozen there", walledIn, adaAt([500, 0, 0], { state: "Exiting", stateSince: 50 }), "failed"],
  ["moved to clear ground", walledIn, adaAt([500, 0, 0]), "confirmed"],
  ["brought back up", leastAt([0, 0, -9000]), leastAt([0, 0, 0]), "confirmed"],
  ["given back control", frozen, adaOnFoot(), "confirmed"],
  ["given a pawn", adaOnFoot({ pawn: null }), adaOnFoot(), "confirmed"],
  ["flag cleared", adaOnFoot({ isInVehicle: true }), adaOnFoot(), "confirmed"],
  ["a ghost, gone", adaAsGhost(), NOBODY, "confirmed"],
])("the outcome follows the reports: %s", (_name, before, after, status) => {
  expect(outcomeOf(before, after).status).toBe(status);
});

test("a command stored without a baseline is confirmed by its seats alone", () => {
  const old = (report) => ({ ...sentOn(report), baseline: null, status: "acknowledged", acknowledgedAt: 0 });
  expect(afterReport(old(adaDriving()), seen(adaOnFoot(), 6), 500).status).toBe("confirmed");
  expect(afterReport(old(walledIn), seen(adaAt([500, 0, 0]), 6), 11_000).status).toBe("unconfirmed");
});

test("an answer after the command expired is taken", () => {
  const expired = afterSilence(sent, 64_000);
  expect(afterReport(expired, seen(adaOnFoot(), 9), 70_000)).toBeNull();
  expect(afterReport(expired, seen(adaOnFoot(), 9, DONE), 70_000)).toMatchObject({
    status: "acknowledged",
    detail: null,
  });
});

test("a host that restarts or is cut off leaves its word unconfirmed", () => {
  expect(afterReport(acknowledged, { ...seen(NOBODY, 0), bootId: "next" }, 0).status).toBe("unconfirmed");
  expect(afterCutOff(acknowledged, "it was removed").status).toBe("unconfirmed");
  expect(afterCutOff(sent, "it was removed").status).toBe("cancelled");
});

test.each([
  [adaOnFoot({}, { driver: "ada" }), "still hold the seat"],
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
  const stillTaken = { ...adaDriving({}, { passenger: "ada" }), characters: [] };
  expect(afterReport(freeing, seen(stillTaken, 6), 11_001).status).toBe("failed");
});

test("a refusal or a restart fails it, with the reason", () => {
  const refusal = { id: "c1", outcome: "refused", detail: "She has moved." };
  expect(afterReport(sent, seen(adaDriving(), 5, refusal), 0).detail).toBe("The game server refused. She has moved.");
  expect(afterReport(sent, { ...seen(adaOnFoot(), 0), bootId: "next" }, 0).detail).toMatch(/restarted/);
});

test("silence expires a sent command and leaves an acknowledged one unconfirmed", () => {
  expect(afterSilence(sent, 61_000)).toBeNull();
  expect(afterSilence(sent, 64_000).status).toBe("expired");
  expect(afterSilence(acknowledged, 60_000)).toBeNull();
  expect(afterSilence(acknowledged, 64_000).status).toBe("unconfirmed");
});

test("an assumption holds only for the same boot, seats and attachment", () => {
  const holdsIn = (bootId, report) => sameAssumption(sent.assumes, assumptionOf(bootId, ada(report)));
  expect(holdsIn("boot", adaDriving({}, { position: [500, 0, 0] }))).toBe(true);
  expect(holdsIn("next", adaDriving())).toBe(false);
  expect(holdsIn("boot", adaDriving({}, { driver: "bo", passenger: "ada" }))).toBe(false);
  expect(holdsIn("boot", adaAsGhost())).toBe(false);
});
