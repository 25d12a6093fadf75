import { expect, test } from "vitest";
import { assumptionOf } from "@/lib/diagnosis/commands";
import { occupantsOf } from "@/lib/diagnosis/occupants";
import { Town } from "@/lib/sandbox/builders/town";
import { Obedience } from "./obedience";
import { Patience, PATIENCE_SECONDS } from "./patience";

function adaAtTheWheel() {
  const town = new Town({ rules: "as-shipped", seed: 1, bots: 1, faultsPerHour: 0 }, [
    { id: "car", owner: "ada", grants: {} },
  ]);
  town.apply({ do: "stopBot", who: "ada" });
  function getIn() {
    town.apply({ do: "enter", who: "ada", vehicle: "car", seat: "Driver" });
    town.advance(2);
  }
  getIn();
  const assumes = assumptionOf("boot", occupantsOf(town.report()).get("ada"));
  const command = { id: "1", kind: "rescue", character: "ada", seat: null, assumes, expiresIn: 60 };
  return {
    town,
    getIn,
    command,
    obedience: new Obedience(town, "boot"),
    driver: () => town.report().vehicles[0].driver,
  };
}

test("a command that is delivered again is acknowledged again, and takes effect once", () => {
  const { getIn, command, obedience, driver } = adaAtTheWheel();
  expect(obedience.answer(command, 0).outcome).toBe("done");
  expect(driver()).toBeNull();
  getIn();
  expect(obedience.answer(command, 0).outcome).toBe("done");
  expect(driver()).toBe("ada");
});

test.each([
  ["too late", {}, 61],
  ["for another boot", { bootId: "earlier" }, 0],
  ["for someone who was on foot", { seats: [], attachedTo: null }, 0],
])("a command that comes %s throws nobody out", (_name, assumed, waited) => {
  const { command, obedience, driver } = adaAtTheWheel();
  expect(obedience.answer({ ...command, assumes: { ...command.assumes, ...assumed } }, waited).outcome).toBe("refused");
  expect(driver()).toBe("ada");
});

test("a ghost that nobody rescues goes in the end", () => {
  const { town, driver } = adaAtTheWheel();
  const patience = new Patience(town);
  town.apply({ do: "disconnect", who: "ada" });
  for (const seconds of [0, PATIENCE_SECONDS - 1]) {
    town.advance(seconds);
    patience.wear();
  }
  expect(driver()).toBe("ada");
  town.advance(2);
  patience.wear();
  expect(driver()).toBeNull();
});
