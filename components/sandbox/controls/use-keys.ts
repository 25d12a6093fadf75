import { useEffect } from "react";
import type { Player } from "../engine/player";
import { STILL } from "../engine/steering";
import { usePlayer } from "../engine/use-player";
import { COMMANDS, give } from "./commands";

/** By place on the keyboard, so that they are the same four keys on every layout. */
const MOVEMENT_KEYS = ["KeyW", "KeyA", "KeyS", "KeyD"];

const TAKES_TEXT =
  "input:not([type=range], [type=radio], [type=checkbox]), textarea, select, [role=menu], [role=dialog]";
const TAKES_SPACE = "button, a, summary, input:not([type=range]), [role=button]";

export function useKeys(): void {
  const player = usePlayer();
  useEffect(() => {
    const held = new Set<string>();
    function steer(): void {
      const axis = (plus: string, minus: string): number => Number(held.has(plus)) - Number(held.has(minus));
      player.steer(held.size === 0 ? STILL : [axis("KeyW", "KeyS"), axis("KeyA", "KeyD")]);
    }

    function onKeyDown(event: KeyboardEvent): void {
      const target = event.target as Element;
      if (event.ctrlKey || event.metaKey || event.altKey || target.closest(TAKES_TEXT)) return;
      if (event.key === " " && target.closest(TAKES_SPACE)) return;
      if (!MOVEMENT_KEYS.includes(event.code)) return shortcut(player, event);
      if (event.repeat) return;
      held.add(event.code);
      steer();
    }

    function releaseAll(): void {
      held.clear();
      steer();
    }

    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener("keydown", onKeyDown, { signal });
    window.addEventListener("keyup", ({ code }) => held.delete(code) && steer(), { signal });
    window.addEventListener("blur", releaseAll, { signal });
    return () => listening.abort();
  }, [player]);
}

function shortcut(player: Player, event: KeyboardEvent): void {
  const key = event.key.toUpperCase();
  if (key === "," || key === ".") return player.step(key === "." ? 1 : -1);
  if (key === " ") event.preventDefault();
  if (event.repeat) return;

  const { isPlaying, camera, who, live } = player.state;
  const command = COMMANDS.find((candidate) => candidate.key === key);
  if (command) give(player, command);
  if (key === " ") return isPlaying ? player.pause() : player.play();
  if (key === "C") player.set({ camera: camera === "follow" ? "overhead" : "follow" });
  if (key === "N") {
    const { characters } = live.takes[0]!.frame;
    const next = characters[(characters.findIndex(({ id }) => id === who) + 1) % characters.length];
    if (next) player.takeControl(next.id);
  }
}
