import type { Body } from "@/lib/space/body";
import { PLAYER } from "@/lib/space/player";
import { distance, length, raise, ZERO, type Vec3 } from "@/lib/space/vector";
import { faulted, passed, type Check, type Fault, type Mark, type Subject } from "./check";
import { FlatGround } from "./flat-ground";
import { inches } from "./inches";
import { nearestClearExit, nearestExit } from "./nearest-exit";

const ROOM: Subject = { code: "exit-inside-body", offset: "exitOffset", title: "Exit is clear of the body" };
const GROUND: Subject = { code: "exit-no-ground", offset: "exitOffset", title: "Exit has ground" };
const RANGE: Subject = { code: "exit-too-far", offset: "exitOffset", title: "Exit is within reach" };

const PARTIAL_BODY = "Part of the body could not be read, so the exit may not be clear of it in the game.";

function hullMark(feet: Vec3): Mark {
  const { radius, height } = PLAYER;
  return { kind: "capsule", from: raise(feet, radius), to: raise(feet, height - radius), radius };
}

function checkRoom(ground: FlatGround, exit: Vec3, standing: Vec3, fix: Vec3 | null): Check {
  if (ground.land(standing).fault === null) return passed(ROOM, "A player has room to stand at the exit.");
  const clear = nearestClearExit(ground, exit) ?? exit;
  const beside: Vec3 = [clear[0], clear[1], standing[2]];
  const amount = distance(standing, beside);
  return faulted(ROOM, {
    verdict: "fail",
    message: `A player at the exit would be ${inches(amount)} into the vehicle's body, so getting out is refused.`,
    amount,
    marks: [hullMark(standing), { kind: "line", from: standing, to: beside }],
    fix: fix ?? clear,
  });
}

function placeOf(height: number): string {
  return `${inches(Math.abs(height))} ${height > 0 ? "above" : "below"} the ground`;
}

/** What is wrong with an exit that is too far from level ground. */
export function outOfStep(height: number): Pick<Fault, "message" | "amount"> {
  const [limit, move] = height > 0 ? [PLAYER.maxDrop, "drop"] : [PLAYER.stepHeight, "step up"];
  const amount = Math.abs(height) - limit;
  return { amount, message: `The exit is ${placeOf(height)}, ${inches(amount)} more than a player may ${move}.` };
}

function checkGround(ground: FlatGround, exit: Vec3, standing: Vec3, fix: Vec3 | null): Check {
  const height = exit[2] - standing[2];
  if (ground.land(exit).fault !== "no-ground") {
    const surface = standing[2] > ground.z + 1 ? " (which there is the vehicle itself)" : "";
    return passed(GROUND, `The exit is ${Math.abs(height) < 0.05 ? "on the ground" : placeOf(height)}${surface}.`);
  }
  return faulted(GROUND, {
    verdict: "fail",
    ...outOfStep(height),
    marks: [{ kind: "line", from: exit, to: standing }],
    fix: fix ?? standing,
  });
}

function checkRange(standing: Vec3, fix: Vec3 | null): Check {
  const away = length(standing);
  const place = `A player who gets out is ${inches(away)} from the vehicle's origin`;
  if (away <= PLAYER.reach) return passed(RANGE, `${place}, and can reach ${inches(PLAYER.reach)}.`);
  const amount = away - PLAYER.reach;
  const advice = fix ? "" : " No clear spot is near enough: check the model's origin and size.";
  return faulted(RANGE, {
    verdict: "fail",
    message: `${place}, ${inches(amount)} too far to get back in.${advice}`,
    amount,
    marks: [{ kind: "line", from: ZERO, to: standing }],
    fix,
  });
}

/** The exit, with the vehicle alone on flat ground. One fix mends all three checks where any point can. */
export function checkExit(body: Body, exit: Vec3): Check[] {
  const ground = new FlatGround(body);
  const landing = ground.land(exit);
  const standing: Vec3 = landing.fault === "no-ground" ? [exit[0], exit[1], ground.z] : landing.standing;
  const fix = ground.suits(exit) ? null : nearestExit(ground, exit);
  const room = checkRoom(ground, exit, standing, fix);
  const isUnsure = body.partial && room.verdict === "pass";
  return [
    isUnsure ? { ...room, verdict: "warn", message: PARTIAL_BODY } : room,
    checkGround(ground, exit, standing, fix),
    checkRange(standing, fix),
  ];
}
