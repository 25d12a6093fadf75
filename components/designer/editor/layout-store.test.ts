import { describe, expect, test } from "vitest";
import { UNCALIBRATED } from "@/lib/layout/calibration";
import { boxGeometry } from "@/lib/layout/geometry";
import { suggestLayout } from "@/lib/layout/suggest";
import { createLayoutStore } from "./layout-store";

const shapeId = "a".repeat(64);
const bodyOf = (scale) => ({ boxes: [{ center: [0, 0, 31 * scale], size: [180 * scale, 72 * scale, 62 * scale] }] });
const suggested = (scale) => suggestLayout(boxGeometry(bodyOf(scale)), "left").offsets;
const scaled = (scale) => ({ ...UNCALIBRATED, scale });

function open(shape = null) {
  const appearance = { shapeId: shape, calibration: UNCALIBRATED, body: bodyOf(1) };
  const store = createLayoutStore({ layout: { appearance, offsets: suggested(1) }, overridden: [] });
  const measure = (scale) =>
    store.getState().receive({ shapeId, calibration: scaled(scale), geometry: boxGeometry(bodyOf(scale)) });
  if (shape) measure(1);
  return { ...store.getState(), now: store.getState, layout: () => store.getState().snapshot.layout, measure };
}

describe("history", () => {
  test("a drag is one step, and so is a held key", () => {
    const { place, setDragging, undo, redo, layout, now } = open();
    setDragging(true);
    for (const x of [1, 2, 3]) place({ exitOffset: [x, 60, 0] });
    setDragging(false);
    for (const x of [4, 5, 6]) place({ exitOffset: [x, 60, 0] }, { continues: x > 4 });
    expect(now().past).toHaveLength(2);
    undo();
    expect(layout().offsets.exitOffset).toEqual([3, 60, 0]);
    undo();
    expect(layout().offsets).toEqual(suggested(1));
    redo();
    expect(layout().offsets.exitOffset).toEqual([3, 60, 0]);
  });

  test("a move ends what could be redone, unless it moves nothing", () => {
    const { place, undo, now } = open();
    place({ exitOffset: [1, 60, 0] });
    undo();
    place(suggested(1));
    expect(now().future).toHaveLength(1);
    place({ exitOffset: [2, 60, 0] });
    expect(now().future).toEqual([]);
  });
});

test("the checks follow each move of a drag", () => {
  const { place, setDragging, now } = open();
  const failing = () => now().checks.flatMap(({ verdict, code }) => (verdict === "fail" ? code : []));
  expect(failing()).toEqual([]);
  setDragging(true);
  place({ exitOffset: [0, 36, 0] });
  expect(failing()).toEqual(["exit-inside-body"]);
});

test("a moved point is overridden until it is inherited again", () => {
  const { place, inherit, layout, now } = open();
  place({ ...suggested(1), exitOffset: [1, 60, 0] });
  expect(now().snapshot.overridden).toEqual(["exitOffset"]);
  inherit("exitOffset", suggested(1));
  expect(now().snapshot.overridden).toEqual([]);
  expect(layout().offsets).toEqual(suggested(1));
});

describe("calibrating", () => {
  test("nothing is checked until the latest calibration is measured", () => {
    const { calibrate, measure, layout, now } = open(shapeId);
    calibrate(scaled(1.1));
    calibrate(scaled(1.2));
    measure(1.1);
    expect(now().checks).toEqual([]);
    measure(1.2);
    expect(now().checks).not.toEqual([]);
    expect(layout()).toMatchObject({ appearance: { body: bodyOf(1.2) }, offsets: suggested(1) });
  });

  test("undoing to a calibration that was never measured fits its body then", () => {
    const { calibrate, measure, undo, layout } = open(shapeId);
    calibrate(scaled(1.1));
    calibrate(scaled(1.2));
    measure(1.2);
    undo();
    measure(1.1);
    expect(layout().appearance.body).toEqual(bodyOf(1.1));
  });

  test("an untouched suggestion follows the new size, and a point that someone placed does not", () => {
    const { calibrate, measure, place, layout } = open(shapeId);
    calibrate(scaled(1.2), { resuggest: true });
    measure(1.2);
    expect(layout().offsets).toEqual(suggested(1.2));
    place({ exitOffset: [1, 70, 0] });
    calibrate(scaled(0.9), { resuggest: true });
    measure(0.9);
    expect(layout().offsets).toEqual({ ...suggested(1.2), exitOffset: [1, 70, 0] });
  });
});
