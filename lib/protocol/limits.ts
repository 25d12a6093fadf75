/** What one host may send. docs/game-servers.md states the same figures. */
export const REPORT_LIMITS = {
  bytes: 512 * 1024,
  perSecond: 10,
  /** In any one list. Of these, no more are taken than the limits below. */
  entries: 5000,
  characters: 512,
  vehicles: 1024,
  acknowledgements: 100,
  calls: 32,
  idLength: 128,
} as const;
