export const VMDL_LIMITS = {
  /** For one .vmdl or .vmat. */
  bytes: 4 * 1024 * 1024,
  depth: 200,
  /** With those of every included file, as often as it is included. */
  nodes: 50_000,
  includes: 500,
} as const;
