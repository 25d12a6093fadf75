export const SHEET_KINDS = ["characters", "vehicles", "grants"] as const;
export type SheetKind = (typeof SHEET_KINDS)[number];

export const MAX_SHEET_BYTES = 32 * 1024 * 1024;
export const MAX_SHEET_ROWS = 250_000;
export const MAX_SHEET_COLUMNS = 200;
export const MAX_ROW_CHARACTERS = 20_000;
/** Room for a title and notes above the header. */
export const MAX_HEADER_ROW = 30;
