/** The services whose accounts staff can sign in with. */
export const PROVIDERS = ["discord", "steam"] as const;
export type ProviderId = (typeof PROVIDERS)[number];

export const PROVIDER_NAMES: Record<ProviderId, string> = { discord: "Discord", steam: "Steam" };
