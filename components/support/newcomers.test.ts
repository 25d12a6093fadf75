import { expect, test } from "vitest";
import { Newcomers, noticeOf } from "./newcomers";

const main = { id: "main", name: "Main", simulated: false, queue: [] };
const demo = { id: "demo", name: "Demo town", simulated: true, queue: [] };
const finding = (name, code = "unavailable") => ({
  id: `${code} ${name}`,
  character: { id: name, name },
  code,
  since: 1,
});
const update = ({ id }, ...put) => ({ hostId: id, queue: { put, patch: [], drop: [] } });

test("those who get stuck in one report are one notification, and ghosts are left out", () => {
  const put = [finding("Ada"), finding("Ada", "exit-blocked"), finding("Ben"), finding("Cy", "ghost-occupant")];
  expect(noticeOf(new Newcomers().take([main], update(main, ...put), 0))).toMatchObject({
    title: "2 people need help on Main",
    body: "Ada: Cannot move\nBen: Cannot move",
  });
});

test("whoever is on the board already, or was a moment ago, is no news", () => {
  const newcomers = new Newcomers();
  const ada = update(main, finding("Ada"));
  expect(newcomers.take([{ ...main, queue: [finding("Ada")] }], ada, 0)).toBeNull();
  const told = [0, 60_000, 180_000].map((now) => newcomers.take([main], ada, now) !== null);
  expect(told).toEqual([true, false, true]);
});

test("a simulated host notifies only a desk that shows no real one", () => {
  const ada = update(demo, finding("Ada"));
  expect(new Newcomers().take([main, demo], ada, 0)).toBeNull();
  expect(new Newcomers().take([main], ada, 0)).toBeNull();
  expect(noticeOf(new Newcomers().take([demo], ada, 0)).title).toBe("Simulated: Ada needs help on Demo town");
});
