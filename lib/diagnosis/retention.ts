/** How long findings, rescues and staff notes are kept. */
export const KEPT_FOR_DAYS = 90;
