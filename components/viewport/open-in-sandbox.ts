import type { Scenario } from "@/lib/sandbox/scenario";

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

/** A saved scenario, paused at a moment if one is given in seconds. */
export function savedInSandbox(scenarioId: string, at?: number): string {
  return `/sandbox?${new URLSearchParams({ saved: scenarioId, ...(at !== undefined && { at: `${at}` }) })}`;
}

/** Leaves the page for the sandbox. The scenario travels in this tab's storage, so it outlasts a reload. */
export function openInSandbox(scenario: Scenario, notes: string[] = []): void {
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ scenario, notes }));
  location.assign("/sandbox?from=page");
}

export function handedOverScenario(): HandedOver | null {
  return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
}
