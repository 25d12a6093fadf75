import type { Inputs } from "@/lib/api/contract";

export const ENDING_SOON: Inputs["grants"]["list"] = { status: "ending", sort: "ends", direction: "asc", limit: 6 };
export const RECENT_CHANGES: Inputs["audit"]["list"] = { limit: 8 };
