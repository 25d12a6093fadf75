import { useEffect, useState } from "react";
import { usePageKeys } from "@/components/ui/use-page-keys";
import type { Player } from "../player/player";
import { STILL } from "../player/steering";
import { usePlayer } from "../player/use-player";
import { COMMANDS, give } from "./commands";

/** By place on the keyboard, so that they are the same four keys on every layout. */
const MOVEMENT_KEYS = ["KeyW", "KeyA", "KeyS", "KeyD"];

export function useKeys(): void {
  const player = usePlayer();
  const [held] = useState(() => new Set<string>());

  usePageKeys(({ key, code, repeat, ctrlKey, metaKey, altKey }) => {
    if (ctrlKey || metaKey || altKey) return undefined;
    if (key === "," || key === ".") return () => player.step(key === "." ? 1 : -1);
    const action = MOVEMENT_KEYS.includes(code) ? () => steer(player, held.add(code)) : shortcut(player, key);
    // A held key's repeats do nothing, but the focused control must not get them either.
    return action && repeat ? () => {} : action;
  });

  useEffect(() => {
    function releaseAll(): void {
      held.clear();
      steer(player, held);
    }

    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener("keyup", ({ code }) => held.delete(code) && steer(player, held), { signal });
    window.addEventListener("blur", releaseAll, { signal });
    return () => listening.abort();
  }, [player, held]);
}

function steer(player: Player, held: ReadonlySet<string>): void {
  const axis = (plus: string, minus: string): number => Number(held.has(plus)) - Number(held.has(minus));
  player.steer(held.size === 0 ? STILL : [axis("KeyW", "KeyS"), axis("KeyA", "KeyD")]);
}

function shortcut(player: Player, pressed: string): (() => void) | undefined {
  const key = pressed.toUpperCase();
  const { isPlaying, camera } = player.state;
  if (key === " ") return () => (isPlaying ? player.pause() : player.play());
  if (key === "C") return () => player.set({ camera: camera === "follow" ? "overhead" : "follow" });
  if (key === "N") return () => controlNext(player);
  const command = COMMANDS.find((candidate) => candidate.key === key);
  return command && (() => give(player, command));
}

function controlNext(player: Player): void {
  const { who, live } = player.state;
  const { characters } = live.runs[0]!.frame;
  const next = characters[(characters.findIndex(({ id }) => id === who) + 1) % characters.length];
  if (next) player.takeControl(next.id);
}
