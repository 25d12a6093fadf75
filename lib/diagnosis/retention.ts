/** How long findings, rescues and staff notes are kept. */
export const KEPT_FOR_DAYS = 90;
/** A simulated host makes findings all day, on purpose. */
export const SIMULATED_KEPT_FOR_DAYS = 14;
