import { expect, test } from "vitest";
import { scenarioOf } from "@/lib/sandbox/testing";
import { Simulation } from "../simulation";

const NAMES = Array.from({ length: 40 }, (_, index) => `bot-${index}`);

function crowd() {
  const characters = NAMES.map((id, seed) => [id, { position: [seed * 100, 0, 0], bot: { seed } }]);
  return Simulation.start(scenarioOf([], { characters: Object.fromEntries(characters), vehicles: {} }));
}

/** Who took a step in each tick. The steps are not applied, so every bot stays on foot and takes one when it wakes. */
function wakings({ world, bots }: Simulation, ticks = 500) {
  return Array.from({ length: ticks }, () => {
    const woke: string[] = [];
    bots.act((action) => woke.push(action.who));
    world.tick++;
    return woke;
  });
}

test("bots that wake together act in the order in which they were started", () => {
  const together = wakings(crowd()).filter((woke) => woke.length > 1);
  expect(together.length).toBeGreaterThan(10);
  expect(together).toEqual(together.map((woke) => NAMES.filter((id) => woke.includes(id))));
});

test("a stopped bot wakes no more, and the others wake as before", () => {
  const simulation = crowd();
  simulation.apply({ do: "stopBot", who: "bot-3" });
  expect(wakings(simulation)).toEqual(wakings(crowd()).map((woke) => woke.filter((id) => id !== "bot-3")));
});

test("a bot that is started twice lives once", () => {
  const simulation = crowd();
  for (const [seed, who] of [...NAMES.entries()].reverse()) simulation.apply({ do: "startBot", who, seed });
  expect(wakings(simulation)).toEqual(wakings(crowd()));
});

test("the bots of a fork wake when the original's do", () => {
  const simulation = crowd();
  wakings(simulation, 123);
  expect(wakings(simulation.fork())).toEqual(wakings(simulation));
});
