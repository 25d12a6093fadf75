import type { App } from "@/lib/server/app";

/** Starts what a serving instance does for the desk in the background, and returns how to stop it. */
export async function startDesk(_app: App): Promise<() => Promise<void>> {
  return async () => {};
}
