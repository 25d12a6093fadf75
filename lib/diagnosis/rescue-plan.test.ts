import { expect, test } from "vitest";
import { occupantsOf } from "@/lib/protocol/occupants";
import { rescuePlan } from "./rescue-plan";
import { adaAsGhost, adaDriving, adaOnFoot } from "./testing";

const names = { character: () => "Ada", vehicle: () => "Taxi 12" };

test.each([
  ["a ghost", adaAsGhost(), /^Free the driver seat of Taxi 12\. Move nobody/],
  ["a driver", adaDriving(), /^Detach them from Taxi 12\. Stand them at its exit point.* Free the driver seat/],
  ["a driver whose vehicle is gone", { ...adaDriving(), vehicles: [] }, /^Detach.* Stand them at the spawn point/],
  ["someone without a pawn", adaOnFoot({ pawn: null }), /^Give them a pawn/],
  ["someone getting in", adaOnFoot({ state: "Entering" }), /^Cancel their entry\. Leave them/],
  ["someone in a wall", adaOnFoot({ footing: "overlapping" }), /^Move them to the spawn point[^.]*to it\.$/],
  ["someone whose footing is unknown", adaOnFoot({ footing: undefined }), /only if they lack ground or room/],
])("the plan for %s", (_name, report, plan) => {
  expect(rescuePlan(occupantsOf(report).get("ada"), names).join(" ")).toMatch(plan);
});
