import { expect, test } from "vitest";
import { glideBetween } from "./glide";
import { marksOf, personAt, vehicleAt } from "./marks";

const VIEW = { x: 400, y: 300, k: 1 };
const person = (id, position?) => ({ id, name: id, position });
const near = (x, y) => ({ x: expect.closeTo(x), y: expect.closeTo(y) });

/** It points along the world's y, which is up the screen. */
const taxi = {
  ...{ id: "taxi", name: "TAXI-12", model: "Taxi", position: [100, 50, 0], yaw: 90 },
  ...{ outline: { center: [10, 0, 0], size: [200, 80, 50] }, Driver: person("Ada"), Passenger: person("Bo") },
};

test("a turned vehicle has its driver on its own left, and is found only within its outline", () => {
  const marks = marksOf({ vehicles: [taxi], pedestrians: [] }, [], VIEW);
  expect(marks.vehicles).toMatchObject([near(500, 240)]);
  expect(marks.people).toMatchObject([
    { ...near(480, 240), title: "Ada, driver of TAXI-12" },
    { ...near(520, 240), title: "Bo, passenger of TAXI-12" },
  ]);
  expect(vehicleAt(marks, { x: 530, y: 150 }).title).toBe("TAXI-12, Taxi");
  expect(vehicleAt(marks, { x: 590, y: 240 })).toBeUndefined();
});

test("from afar only those in trouble are named, and a press in a crowd takes them", () => {
  const pedestrians = [person("Cy", [0, 0, 0]), person("Di", [30, 0, 0]), person("Ed", [150, 0, 0])];
  const queue = [{ character: person("Di"), code: "falling", since: 0 }];
  const marks = marksOf({ vehicles: [], pedestrians }, queue, { ...VIEW, k: 0.1 });
  expect(marks.captions).toMatchObject([{ text: "Di" }]);
  expect([400, 414, 440].map((x) => personAt(marks, { x, y: 300 })?.id)).toEqual(["Di", "Ed", undefined]);
});

test("a mark glides from where it was, and a new one starts where it is", () => {
  const from = { vehicles: [], pedestrians: [person("Cy", [0, 0, 0])] };
  const glide = glideBetween(from, { vehicles: [], pedestrians: [person("Cy", [30, 40, 0]), person("Di", [9, 9, 0])] });
  expect(glide.reach).toBe(50);
  expect(glide.at(0.5).pedestrians).toMatchObject([{ position: [15, 20, 0] }, { position: [9, 9, 0] }]);
});
