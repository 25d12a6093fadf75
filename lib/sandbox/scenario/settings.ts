import { PLAYER } from "@/lib/space/player";
import type { Scenario, Settings } from "./schema";

export function settingsOf({ settings = {} }: Pick<Scenario, "settings">): Settings {
  const { enterDuration = 1, exitDuration = 0.5, range = PLAYER.reach, spawn = [-1000, 0, 0] } = settings;
  return { enterDuration, exitDuration, range, spawn, bottomless: settings.bottomless ?? false };
}
