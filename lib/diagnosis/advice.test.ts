import { expect, test } from "vitest";
import { occupantsOf } from "@/lib/protocol/occupants";
import { remedyWithout } from "./advice";
import { FINDING_CODES } from "./findings";
import { adaAsGhost, adaDriving, adaOnFoot } from "./testing";

const remedy = (code, supports, report) => remedyWithout({ code }, supports, occupantsOf(report).get("ada"));
const NO_TELEPORT = [adaAsGhost(), adaDriving(), adaOnFoot({ pawn: null }), { vehicles: [], characters: [] }];

test.each(FINDING_CODES)("without commands, %s names no button, and no teleport that cannot work", (code) => {
  expect(remedy(code, ["rescue", "free-seat"], adaOnFoot())).toBeNull();
  for (const report of [adaOnFoot(), ...NO_TELEPORT])
    expect(remedy(code, [], report)).not.toMatch(/rescue|free the seat/i);
  for (const report of NO_TELEPORT) expect(remedy(code, [], report)).not.toContain("/bring");
  expect(remedy(code, [], adaAsGhost())).not.toMatch(/ask them/i);
});

test("someone on foot can be teleported", () => {
  expect(remedy("unsafe-position", [], adaOnFoot())).toContain("/bring");
});

test("a ghost is given the one command that its host takes, or told that there is none", () => {
  expect(remedy("ghost-occupant", ["rescue"], adaAsGhost())).toMatch(/^Rescue them/);
  expect(remedy("ghost-occupant", ["free-seat"], adaAsGhost())).toMatch(/^Free the seat/);
  expect(remedy("ghost-occupant", [], adaAsGhost())).toContain("no command that frees a seat");
});
