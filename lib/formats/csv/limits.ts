export const SHEET_KINDS = ["characters", "vehicles", "grants"] as const;
export type SheetKind = (typeof SHEET_KINDS)[number];

export const MAX_SHEET_BYTES = 32 * 1024 * 1024;
export const MAX_SHEET_ROWS = 250_000;
