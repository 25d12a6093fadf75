import type { Scenario } from "@/lib/sandbox/scenario/schema";

const STORAGE_KEY = "motorpool.sandbox.handed-over";

export interface HandedOver {
  scenario: Scenario;
  /** What whoever made the scenario had to assume or leave out. */
  notes: string[];
}

/** The sandbox with a fleet vehicle in it, beside its owner, those who have access to it, and any character named. */
export function vehicleInSandbox(vehicleId: string, characterId?: string): string {
  return `/sandbox?${new URLSearchParams({ vehicle: vehicleId, ...(characterId && { character: characterId }) })}`;
}

/** How a link opens: paused at so many seconds, following a character, and perhaps with Compare on. */
export interface SandboxView {
  at: number;
  who: string | null;
  isCompared: boolean;
}

export function savedInSandbox(scenarioId: string, view?: SandboxView): string {
  const query = new URLSearchParams({ saved: scenarioId });
  if (view) query.set("at", `${view.at}`);
  if (view?.who) query.set("who", view.who);
  if (view?.isCompared) query.set("compare", "1");
  return `/sandbox?${query}`;
}

/** Leaves the page for the sandbox. The scenario travels in this tab's storage, so it outlasts a reload. */
export function openInSandbox(scenario: Scenario, notes: string[] = []): void {
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ scenario, notes }));
  location.assign("/sandbox?from=page");
}

export function handedOverScenario(): HandedOver | null {
  return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
}
