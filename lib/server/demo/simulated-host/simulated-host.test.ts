import { expect, test } from "vitest";
import { adaDriving } from "@/lib/diagnosis/testing";
import { assumptionOf } from "@/lib/protocol/commands";
import { occupantsOf } from "@/lib/protocol/occupants";
import { Town } from "@/lib/sandbox/builders/town";
import { CommandExecutor } from "./command-executor";
import { Callers } from "./callers";
import { AWAY_SECONDS, GIVES_UP_AFTER_SECONDS, Reconnects } from "./reconnects";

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
    executor: new CommandExecutor(town, "boot"),
    driver: () => town.report().vehicles[0].driver,
  };
}

test("a command that is delivered again is acknowledged again, and takes effect once", () => {
  const { getIn, command, executor, driver } = adaAtTheWheel();
  expect(executor.execute(command, 0).outcome).toBe("done");
  expect(driver()).toBeNull();
  getIn();
  expect(executor.execute(command, 0).outcome).toBe("done");
  expect(driver()).toBe("ada");
});

test.each([
  ["too late", {}, 61],
  ["for another boot", { bootId: "earlier" }, 0],
  ["for someone who was on foot", { seats: [], attachedTo: null }, 0],
])("a command that comes %s throws nobody out", (_name, assumed, waited) => {
  const { command, executor, driver } = adaAtTheWheel();
  expect(executor.execute({ ...command, assumes: { ...command.assumes, ...assumed } }, waited).outcome).toBe("refused");
  expect(driver()).toBe("ada");
});

test("some stuck bots call, once, and repeat the call until it has ended", () => {
  const callers = new Callers({ seed: 1, faultsPerHour: 0 });
  const [ada] = adaDriving({ exitRefusal: { reason: "blocked" } }).characters;
  const trapped = { vehicles: [], characters: Array.from({ length: 20 }, (_, index) => ({ ...ada, id: `${index}` })) };
  expect(callers.update(trapped, 0)).toEqual([]);
  const [call, ...others] = callers.update(trapped, 120);
  callers.hear([{ id: call.id, status: "staff-told" }]);
  expect(callers.update(trapped, 300)).toEqual([call, ...others]);
  callers.hear([{ id: call.id, status: "closed" }]);
  expect(callers.update(trapped, 500)).toEqual(others);
});

test("a bot whom nobody helps reconnects in the end", () => {
  const { town } = adaAtTheWheel();
  const reconnects = new Reconnects(town);
  const isConnectedAfter = (seconds) => {
    town.advance(seconds);
    reconnects.update(["ada"]);
    return town.report().characters.some(({ connected }) => connected);
  };
  expect([0, GIVES_UP_AFTER_SECONDS - 1, 2, AWAY_SECONDS + 1].map(isConnectedAfter)).toEqual([true, true, false, true]);
});
