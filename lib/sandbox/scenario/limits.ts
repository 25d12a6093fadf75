export const SCENARIO_FORMAT = "motorpool.scenario/1";

export const LIMITS = {
  bytes: 8 * 1024 * 1024,
  characters: 5000,
  vehicles: 2500,
  obstacles: 2000,
  shapes: 200,
  steps: 100_000,
  seconds: 7200,
  /** Characters and vehicles, times seconds: an hour of 1,000 bots with 500 vehicles fits. */
  populationSeconds: 6_000_000,
  /** Of `expect`. A result itself nests five deep. */
  nesting: 12,
} as const;
