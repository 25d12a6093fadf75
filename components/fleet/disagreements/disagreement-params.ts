import { parseAsStringLiteral } from "nuqs/server";

export const DISAGREEMENT_PARAMS = { status: parseAsStringLiteral(["open", "kept"] as const).withDefault("open") };
