import { useSyncExternalStore } from "react";

let available: boolean | undefined;

export function hasWebGL(): boolean {
  if (available === undefined) {
    const context = document.createElement("canvas").getContext("webgl2");
    context?.getExtension("WEBGL_lose_context")?.loseContext();
    available = context !== null;
  }
  return available;
}

const neverChanges = () => () => {};

/** Whether this browser can draw in 3D; null on the server and while hydrating. */
export function useWebGL(): boolean | null {
  return useSyncExternalStore(neverChanges, hasWebGL, () => null);
}
