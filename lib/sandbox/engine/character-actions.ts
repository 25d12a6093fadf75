import { isSeated } from "@/lib/possession/states";
import { pointToLocal } from "@/lib/space/transform";
import type { Vec3 } from "@/lib/space/vector";
import type { CharacterPlan } from "../scenario/schema";
import type { ActionContext } from "./action-context";
import { attachmentOf, newCharacter, type Character } from "./entities";

export function addCharacter({ world, bots }: ActionContext, id: string, { name, position, bot }: CharacterPlan): void {
  if (world.characters.has(id)) return;
  const who = newCharacter(id, name ?? id, world.tick);
  world.characters.set(id, who);
  world.putOnFoot(who, position);
  if (bot) bots.start(who, bot);
}

export function exit({ world, coordinator, switches }: ActionContext, who: Character): void {
  if (switches.skipsExitCheck && who.possession.state === "VehicleControlled") {
    const point = world.exitPointOf(attachmentOf(who)!.vehicle);
    coordinator.exitAtOnce(who, { byStaff: false, point, tests: "none" });
  } else {
    coordinator.exit(who);
  }
}

export function teleport(context: ActionContext, who: Character, point: Vec3): void {
  const { world, coordinator, switches } = context;
  if (!who.pawn) return;
  const attachment = attachmentOf(who);
  if (attachment && switches.teleportsInSeat) {
    world.attach(who, attachment, pointToLocal(world.vehicles.get(attachment.vehicle)!.transform, point));
  } else if (isSeated(who.possession.state)) {
    coordinator.exitAtOnce(who, { byStaff: true, point, tests: "none" });
  } else {
    const seat = who.possession.state === "Unavailable" && world.seatOf(who);
    if (seat) context.releaseSeat(who, seat);
    world.putOnFoot(who, point);
  }
}

export function destroyPawn({ world, coordinator, switches }: ActionContext, who: Character): void {
  const attachment = attachmentOf(who);
  world.removePawn(who);
  if (attachment && !switches.keepsSeatOnDisconnect) world.setHolder(attachment, null);
  coordinator.verifyContext(who);
}

export function spawnPawn({ world, coordinator }: ActionContext, who: Character, point: Vec3): void {
  if (who.pawn || !who.connected) return;
  world.putOnFoot(who, point);
  coordinator.recoverPlayer(who);
}
