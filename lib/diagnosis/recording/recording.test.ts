import { describe, expect, test } from "vitest";
import { adaAsGhost, adaDriving, adaOnFoot } from "../testing";
import { failedExitIn, postureOf } from "./failed-exit";
import { groundHeights, placeOf, reportAt } from "./motion";
import { packFrames, RECORDING_LIMITS, unpackFrames } from "./recording";
import { HISTORY_KEPT_AT_MOST_MS, ReportHistory } from "./report-history";
import { recorded, rollover } from "./testing";

const walker = (id, position) => ({ ...adaOnFoot().characters[0], id, pawn: { position, parent: null } });
const parked = (id, position, more = {}) => ({ ...adaOnFoot().vehicles[0], id, position, ...more });
const adaAt = (position) => adaOnFoot({ pawn: { position, parent: null } });
const all = (history) => history.between(-Infinity, Infinity, "boot");
const idsIn = (frames, list) => [...new Set(frames.flatMap(({ report }) => report[list].map(({ id }) => id)))];

describe("the history", () => {
  test("gives back each report, and shares the facts of whatever only moved, in any order", () => {
    const history = new ReportHistory();
    const crowd = (x) => [walker("bo", [x, 1.5, 0]), walker("cy", [x, -40, 0])];
    history.add(0, "boot", { vehicles: [], characters: crowd(0) });
    history.add(500, "boot", { vehicles: [], characters: crowd(55).reverse() });
    const [first, second] = all(history);
    expect([second.character(1), second.character(0)]).toEqual(crowd(55));
    expect(second.facts.characters[1]).toBe(first.facts.characters[0]);
  });

  test("drops quick reports of mere movement, but none with a new fact or without an old one", () => {
    const history = new ReportHistory();
    const reports = [adaAt([0, 0, 0]), adaAt([9, 0, 0]), adaOnFoot({ footing: undefined }), adaDriving()];
    reports.forEach((report, index) => history.add(100 * index, "boot", report));
    expect(all(history).map(({ at }) => at)).toEqual([0, 200, 300]);
  });

  test("does not grow when nothing empties it", () => {
    const history = new ReportHistory();
    for (let at = 0; at <= 3 * HISTORY_KEPT_AT_MOST_MS; at += 1000) history.add(at, "boot", adaDriving());
    expect(all(history)[0].at).toBe(2 * HISTORY_KEPT_AT_MOST_MS);
  });
});

describe("a recording", () => {
  test("has what was near and whoever sat in it, and nothing else", () => {
    const { vehicles, characters } = adaDriving();
    const inVan = { ...walker("cy", [300, 0, 0]), pawn: { position: [300, 0, 0], parent: "van" } };
    const frames = recorded(() => ({
      vehicles: [...vehicles, parked("van", [300, 0, 0], { driver: "cy" }), parked("far", [5000, 0, 0])],
      characters: [...characters, walker("bo", [0, 200, 0]), inVan, walker("di", [5000, 90, 0])],
    }));
    expect(idsIn(frames, "vehicles")).toEqual(["car", "van"]);
    expect(idsIn(frames, "characters")).toEqual(["ada", "bo", "cy"]);
  });

  test("of a long drive past parked cars keeps the character's own, and those nearest the fault", () => {
    const street = Array.from({ length: 60 }, (_, index) => parked(`parked-${index}`, [-300 * index, 150, 0]));
    const frames = recorded((at) => ({ ...rollover(at), vehicles: [...street, ...rollover(at).vehicles] }), -60);
    const nearest = street.slice(0, RECORDING_LIMITS.vehicles - 1).map(({ id }) => id);
    expect(idsIn(frames, "vehicles")).toEqual([...nearest, "car"]);
  });

  test("of a ghost stays with the seat", () => {
    const frames = recorded(() => ({ ...adaAsGhost(), characters: [walker("bo", [0, 99, 0])] }));
    expect([idsIn(frames, "vehicles"), idsIn(frames, "characters")]).toEqual([["car"], ["bo"]]);
  });

  test("is the same after packing", () => {
    const frames = recorded(rollover);
    expect(unpackFrames(JSON.parse(JSON.stringify(packFrames(frames))))).toEqual(frames);
  });
});

describe("the exit behind a finding", () => {
  const finding = { who: "ada", code: "falling", vehicle: null };

  test("is given in the vehicle's own space, with how it lay", () => {
    const { at, vehicle, seenAt } = failedExitIn(
      recorded((at) => rollover(at + 1)),
      finding,
    );
    expect([at, postureOf(vehicle.angles), seenAt]).toEqual([-1000, "on its roof", [0, 64, 90]]);
  });

  test("is not one that they walked away from, nor one before a fault of another kind", () => {
    const walkingOff = recorded((at) => (at < -5 ? adaDriving() : adaAt([0, 64 + 110 * (at + 5), 0])));
    expect(failedExitIn(walkingOff, finding)).toBeNull();
    expect(failedExitIn(recorded(rollover), { ...finding, code: "flag-mismatch" })).toBeNull();
    expect(failedExitIn(recorded(rollover, 0), finding)).toBeNull();
  });

  test("can be one that was refused", () => {
    const frames = recorded((at) => adaDriving({ exitRefusal: at < 0 ? null : { reason: "blocked" } }));
    expect(failedExitIn(frames, { who: "ada", code: "exit-blocked", vehicle: "car" })).toMatchObject({ seenAt: null });
  });

  test.each([
    [[2, 77, -3], "on its wheels"],
    [[20, 0, 0], "on a slope"],
    [[0, 0, 90], "on its right side"],
    [[0, 30, -90], "on its left side"],
    [[85, 0, 0], "on its nose"],
    [[180, 0, 0], "on its roof"],
  ])("%j is %s", (angles, words) => expect(postureOf(angles)).toBe(words));
});

describe("between two reports", () => {
  test("a driver moves with their vehicle, and a fall is followed", () => {
    const frames = recorded(rollover);
    expect(placeOf(reportAt(frames, -4250), "ada")).toEqual([-365, 16, 12]);
    expect(placeOf(reportAt(frames, 4250), "ada")[2]).toBe(-7284);
  });

  test("a turn takes the short way, and nobody slides through a teleport or a gap", () => {
    const turning = recorded((at) => adaDriving({}, { angles: [0, at < 0 ? 170 : -170, 0] }));
    expect(reportAt(turning, -250).vehicles[0].angles).toEqual([0, 180, 0]);
    expect(
      placeOf(
        reportAt(
          recorded((at) => adaAt([at < 0 ? 0 : 4000, 0, 0])),
          -250,
        ),
        "ada",
      ),
    ).toEqual([0, 0, 0]);
    const withGap = recorded((at) => adaAt([10 * at, 0, 0])).filter(({ at }) => at <= -8000 || at >= 0);
    expect(placeOf(reportAt(withGap, -4000), "ada")).toEqual([-80, 0, 0]);
  });

  test("the ground stays where it was while someone falls through it", () => {
    expect(new Set(groundHeights(recorded(rollover), "ada", 0, () => 500))).toEqual(new Set([500]));
  });
});
